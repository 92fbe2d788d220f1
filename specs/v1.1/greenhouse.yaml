apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greenhouses.garden.example.com
spec:
  group: garden.example.com
  scope: Namespaced
  names: {kind: Greenhouse, plural: greenhouses, shortNames: [gh], categories: [garden]}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.lamps, statusReplicasPath: .status.lampsLit}
      additionalPrinterColumns:
        - {name: Celsius, type: number, jsonPath: .status.celsius, description: The last reading.}
        - {name: Lamps, type: integer, jsonPath: .status.lampsLit, priority: 1}
      schema:
        openAPIV3Schema:
          type: object
          description: A Greenhouse keeps its beds in the climate that you ask for, and reports what it measures.
          required: [spec]
          properties:
            spec:
              type: object
              description: The climate that you want, and what grows in it.
              required: [climate, beds]
              properties:
                climate:
                  type: object
                  description: The band of temperature and humidity to stay in.
                  required: [minCelsius, maxCelsius]
                  x-kubernetes-validations:
                    - {rule: self.minCelsius < self.maxCelsius, message: the band must not be empty}
                  properties:
                    minCelsius: {type: integer, minimum: -5, example: 16, description: Heating starts below this.}
                    maxCelsius: {type: integer, maximum: 45, example: 27, description: Vents open above this.}
                    humidity: {type: integer, minimum: 0, maximum: 100, default: 60, description: The relative humidity in percent.}
                beds:
                  type: array
                  description: What is planted.
                  minItems: 1
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    description: GardenBed is one strip of soil with one crop.
                    required: [name, crop]
                    properties:
                      name: {type: string, pattern: "^[a-z]+(-[a-z0-9]+)*$", example: south, description: Unique in this greenhouse.}
                      crop:
                        type: string
                        description: What grows here.
                        enum: [Tomato, Basil, Chilli]
                      soil:
                        type: object
                        description: The soil to keep up.
                        properties:
                          acidity: {type: number, default: 6.5, description: The pH to aim for.}
                lamps: {type: integer, minimum: 0, default: 0, description: How many grow lamps to light.}
                heater: {type: string, description: "The name of the heater to switch. Deprecated: heaters are now found by `sensors`."}
                sensors:
                  type: object
                  description: The sensors and heaters to use.
                  properties:
                    matchLabels:
                      type: object
                      additionalProperties: {type: string}
                      description: Labels that must all be present, with these values.
                    matchExpressions:
                      type: array
                      description: Conditions on labels that must all hold.
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string, description: The label to look at.}
                          operator: {type: string, enum: [In, NotIn, Exists, DoesNotExist], description: How it relates to `values`.}
                          values: {type: array, items: {type: string}, description: The values for `In` and `NotIn`.}
            status:
              type: object
              description: What the greenhouse last reported.
              properties:
                celsius: {type: number, description: The temperature.}
                lampsLit: {type: integer, description: How many lamps are on.}
