# Values for generated examples. Each is used only where the schema allows it.

formats:
  date-time: "2030-01-15T09:30:00Z"
  datetime: "2030-01-15T09:30:00Z"
  date: "2030-01-15"
  time: "09:30:00Z"
  duration: 30s
  email: user@example.com
  idn-email: user@example.com
  hostname: app.example.com
  idn-hostname: app.example.com
  ip: 192.0.2.10
  ipv4: 192.0.2.10
  ipv6: "2001:db8::10"
  cidr: 192.0.2.0/24
  mac: "00:00:5e:00:53:01"
  uri: https://example.com/
  url: https://example.com/
  iri: https://example.com/
  uri-reference: /example
  uri-template: https://example.com/{id}
  uuid: &uuid 3f2b8c1e-7a54-4d09-9b6e-5c1d2e8f4a70
  uuid4: *uuid
  byte: ZXhhbXBsZQ==
  base64: ZXhhbXBsZQ==
  json-pointer: /example
  regex: ^example$
  password: change-me
  int32: "1"
  int64: "1"
  uint64: "1"
  snowflake: "1029384756102938475"
  phone-number: "+15555550100"

names:
  apiversion: v1
  namespace: default
  image: nginx:1.27
  port: 80
  replicas: 2
  schedule: "0 * * * *"
  controllername: example.com/controller
  controller: example.com/controller
  hostname: app.example.com
  host: app.example.com
  domain: example.com
  dnsname: app.example.com
  cidr: 192.0.2.0/24
  ipaddress: 192.0.2.10
  email: user@example.com
  url: https://example.com/
  uri: https://example.com/
  endpoint: https://example.com/
  path: /example
  uuid: *uuid
  uid: *uuid
  timeout: 30s
  interval: 30s
  duration: 1h
  period: 1h
  timestamp: "2030-01-15T09:30:00Z"
  _at: "2030-01-15T09:30:00Z"
  memory: 128Mi
  cpu: 100m
  storage: 1Gi
  version: 1.0.0
  password: change-me
  description: A few words about it.
  message: A few words about it.
  title: An example
  limit: 20
  per_page: 20
  _id: a1b2c3
