CREATE TABLE cidr_groups (
    cidr_group text, cidrs frozen<set<frozen<tuple<inet, smallint>>>>,
    PRIMARY KEY (cidr_group)
) WITH gc_grace_seconds = 7776000;

CREATE TABLE cidr_permissions (
    role text, cidr_groups frozen<set<text>>,
    PRIMARY KEY (role)
) WITH gc_grace_seconds = 7776000;

CREATE TABLE identity_to_role (
    identity text, role text,
    PRIMARY KEY (identity)
) WITH gc_grace_seconds = 7776000;

CREATE TABLE network_permissions (
    role text, dcs frozen<set<text>>,
    PRIMARY KEY (role)
) WITH gc_grace_seconds = 7776000;

CREATE TABLE resource_role_permissons_index (
    resource text, role text,
    PRIMARY KEY (resource, role)
) WITH gc_grace_seconds = 7776000;

CREATE TABLE role_members (
    role text, member text,
    PRIMARY KEY (role, member)
) WITH gc_grace_seconds = 7776000;

CREATE TABLE role_permissions (
    role text, resource text, permissions set<text>,
    PRIMARY KEY (role, resource)
) WITH gc_grace_seconds = 7776000;

CREATE TABLE roles (
    role text, can_login boolean, is_superuser boolean, member_of set<text>, salted_hash text,
    PRIMARY KEY (role)
) WITH gc_grace_seconds = 7776000;
