crate::coded_enum! {
    /// How many replicas must answer a request.
    Consistency: u16 {
        /// Any node, even one that only keeps a hint. For writes only.
        Any = 0 "ANY",
        /// One replica.
        One = 1 "ONE",
        /// Two replicas.
        Two = 2 "TWO",
        /// Three replicas.
        Three = 3 "THREE",
        /// A majority of all replicas.
        Quorum = 4 "QUORUM",
        /// Every replica.
        All = 5 "ALL",
        /// A majority of the replicas in the coordinator's datacenter.
        LocalQuorum = 6 "LOCAL_QUORUM",
        /// A majority of the replicas in each datacenter.
        EachQuorum = 7 "EACH_QUORUM",
        /// Linearizable across all datacenters.
        Serial = 8 "SERIAL",
        /// Linearizable within the coordinator's datacenter.
        LocalSerial = 9 "LOCAL_SERIAL",
        /// One replica in the coordinator's datacenter.
        LocalOne = 10 "LOCAL_ONE",
    }
}

impl Consistency {
    /// Whether this is one of the two levels for conditions.
    pub const fn is_serial(self) -> bool {
        matches!(self, Self::Serial | Self::LocalSerial)
    }

    /// Whether only replicas in the coordinator's datacenter count.
    pub const fn is_local(self) -> bool {
        matches!(self, Self::LocalOne | Self::LocalQuorum | Self::LocalSerial)
    }
}
