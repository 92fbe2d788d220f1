apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: wateringplans.garden.example.com
spec:
  group: garden.example.com
  scope: Namespaced
  names: {kind: WateringPlan, plural: wateringplans, categories: [garden]}
  versions:
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Use garden.example.com/v1, which has the same fields.
      schema: &schema
        openAPIV3Schema:
          type: object
          description: A WateringPlan waters the beds of the greenhouses that it selects.
          properties:
            spec:
              type: object
              description: When to water, and how much.
              required: [greenhouses, litres]
              x-kubernetes-validations:
                - {rule: has(self.schedule) != has(self.belowMoisture), message: set exactly one of schedule and belowMoisture}
              properties:
                greenhouses:
                  type: object
                  description: The greenhouses to water.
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
                litres: {x-kubernetes-int-or-string: true, example: 12, description: "An amount, or a share of the tank such as `10%`."}
                schedule: {type: string, description: "A cron expression, such as `0 6 * * *`."}
                belowMoisture: {type: integer, maximum: 100, description: Water whenever the soil is drier than this percentage.}
    - {name: v1, served: true, storage: true, schema: *schema}
