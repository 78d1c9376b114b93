// Command gocql runs gocql against a server on 127.0.0.1:PORT.
package main

import (
	"fmt"
	"math/big"
	"net"
	"os"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/gocql/gocql"
	"gopkg.in/inf.v0"
)

const keyspace = "client_gocql"

type address struct {
	Street string `cql:"street"`
	Zip    int    `cql:"zip"`
}

func main() {
	cluster := gocql.NewCluster("127.0.0.1")
	cluster.Port = value(strconv.Atoi(os.Args[1]))
	createKeyspace(value(cluster.CreateSession()))
	cluster.Keyspace = keyspace
	session := value(cluster.CreateSession())
	defer session.Close()
	schema := strings.Trim(string(value(os.ReadFile("schema.cql"))), ";\n")
	for _, statement := range strings.Split(schema, ";") {
		check(session.Query(statement).Exec())
	}
	checkMetadata(session)
	checkTypes(session)
	checkBatchesAndPages(session)
	checkConditions(session)
}

func createKeyspace(session *gocql.Session) {
	defer session.Close()
	replication := "{'class': 'SimpleStrategy', 'replication_factor': 1}"
	check(session.Query("DROP KEYSPACE IF EXISTS " + keyspace).Exec())
	check(session.Query("CREATE KEYSPACE " + keyspace + " WITH replication = " + replication).Exec())
}

func checkMetadata(session *gocql.Session) {
	metadata := value(session.KeyspaceMetadata(keyspace))
	events := metadata.Tables["events"]
	expect("k", events.PartitionKey[0].Name)
	expect("desc", events.ClusteringColumns[0].ClusteringOrder)
	expect([]string{"street", "zip"}, metadata.UserTypes["address"].FieldNames)
}

func checkTypes(session *gocql.Session) {
	for name, wanted := range map[string]any{
		"ascii":     "plain",
		"bigint":    int64(-1 << 63),
		"blob":      []byte{0, 255},
		"boolean":   true,
		"date":      time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC),
		"decimal":   inf.NewDec(-5, 2),
		"double":    0.1,
		"duration":  gocql.Duration{Months: 1, Days: 2, Nanoseconds: 3000},
		"float":     float32(1.5),
		"inet":      net.IPv6loopback,
		"int":       7,
		"smallint":  int16(-300),
		"text":      "naïve 🍜",
		"time":      23 * time.Hour,
		"timestamp": time.UnixMilli(1709168523004).UTC(),
		"timeuuid":  gocql.TimeUUID(),
		"tinyint":   int8(-8),
		"uuid":      value(gocql.RandomUUID()),
		"varint":    new(big.Int).Lsh(big.NewInt(1), 100),
		"list":      []int{3, 1, 3},
		"set":       []string{"a", "b"},
		"map":       map[string][]int{"k": {1, 2}},
		"udt":       address{"Main Street", 12345},
	} {
		check(session.Query("INSERT INTO every_type (id, c_"+name+") VALUES (1, ?)", wanted).Exec())
		found := reflect.New(reflect.TypeOf(wanted))
		check(session.Query("SELECT c_" + name + " FROM every_type").Scan(found.Interface()))
		expect(wanted, found.Elem().Interface())
	}
	var number int
	var text string
	check(session.Query("INSERT INTO every_type (id, c_tuple) VALUES (1, (?, ?))", 1, "one").Exec())
	check(session.Query("SELECT c_tuple FROM every_type").Scan(&number, &text))
	expect([]any{1, "one"}, []any{number, text})
	check(session.Query("UPDATE counts SET n = n + ? WHERE id = 1", 5).Exec())
	check(session.Query("SELECT n FROM counts").Scan(&number))
	expect(5, number)
}

func checkBatchesAndPages(session *gocql.Session) {
	batch := session.NewBatch(gocql.LoggedBatch)
	for c := range 25 {
		batch.Query("INSERT INTO events (k, c, v) VALUES (1, ?, 'x')", c)
	}
	check(session.ExecuteBatch(batch))
	rows := session.Query("SELECT c FROM events WHERE k = 1").PageSize(10).Iter()
	expect(10, rows.NumRows())
	remaining := 25
	for c := 0; rows.Scan(&c); {
		remaining--
		expect(remaining, c)
	}
	check(rows.Close())
	expect(0, remaining)
}

func checkConditions(session *gocql.Session) {
	claim := "INSERT INTO events (k, c, v) VALUES (2, 0, ?) IF NOT EXISTS"
	current := map[string]any{}
	expect(true, value(session.Query(claim, "first").MapScanCAS(current)))
	expect(false, value(session.Query(claim, "second").MapScanCAS(current)))
	expect("first", current["v"])
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func value[T any](result T, err error) T {
	check(err)
	return result
}

func expect(wanted, found any) {
	if !reflect.DeepEqual(wanted, found) {
		panic(fmt.Sprintf("wanted %v, found %v", wanted, found))
	}
}
