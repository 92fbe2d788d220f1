openapi: 3.1.0
info:
  title: Allotment
  version: "1.0"
  license: {name: MIT}
servers:
  - {url: "https://sensors.example.com/v1", description: The sensor hub.}
security:
  - token: []
tags:
  - {name: Readings, description: What the sensors have measured. The hub keeps thirty days.}
paths:
  /sensors/{sensor}/readings:
    parameters:
      - {name: sensor, in: path, required: true, description: The sensor's label., schema: {type: string}, example: south-1}
    get:
      operationId: listReadings
      summary: List readings
      description: Returns the newest first.
      tags: [Readings]
      parameters:
        - {name: limit, in: query, description: The most to return., schema: {type: integer, default: 50, maximum: 500}}
      responses:
        "200":
          description: The readings.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Reading"}}
        "404": {description: No sensor has this label.}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: A token from the hub's settings page.}
  schemas:
    Reading:
      type: object
      description: One measurement.
      required: [quantity, value]
      properties:
        id: {type: string, format: uuid, readOnly: true, description: Set by the hub.}
        quantity: {type: string, enum: [celsius, moisture], description: What was measured.}
        value: {type: number, examples: [21.5], description: "Degrees, or percent."}
        takenAt: {type: string, format: date-time, description: When. Defaults to now.}
