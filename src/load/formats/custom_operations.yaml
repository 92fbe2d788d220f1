# What a Kubernetes API server serves for every custom resource, as a Swagger document.
# KIND, PLURAL and GROUP stand for the resource's own names. The real definitions replace
# these when a Kubernetes spec is among the inputs, which is why they have the same names.
swagger: "2.0"
consumes: [application/json, application/yaml]
produces: [application/json, application/yaml]

parameters:
  namespace: &namespace {name: namespace, in: path, type: string, description: The namespace to work in.}
  name: &name {name: name, in: path, type: string, description: The name of the object.}
  pretty: &pretty {name: pretty, in: query, type: string, description: Set to `true` for indented output.}
  dryRun: &dryRun
    {name: dryRun, in: query, type: string, description: Set to `All` to run every check and store nothing.}
  fieldManager: &fieldManager
    name: fieldManager
    in: query
    type: string
    description: Who is making the change, as `metadata.managedFields` will record it. Server-side apply needs it.
  fieldValidation: &fieldValidation
    name: fieldValidation
    in: query
    type: string
    description: What to do about unknown or repeated fields, one of `Ignore`, `Warn` and `Strict`.
  resourceVersion: &resourceVersion
    name: resourceVersion
    in: query
    type: string
    description: How fresh the answer has to be or, for a watch, the point to start from.

x-shared:
  list: &list
    - {name: allowWatchBookmarks, in: query, type: boolean, description: Lets a watch send `BOOKMARK` events.}
    - {name: continue, in: query, type: string, description: "The token from the page before, to get the next."}
    - {name: fieldSelector, in: query, type: string, description: "Only objects whose fields match, as in `metadata.name=web`."}
    - {name: labelSelector, in: query, type: string, description: "Only objects whose labels match, as in `app=web`."}
    - {name: limit, in: query, type: integer, description: The most objects to return in one page.}
    - *resourceVersion
    - {name: resourceVersionMatch, in: query, type: string, description: "How `resourceVersion` applies, `Exact` or `NotOlderThan`."}
    - {name: sendInitialEvents, in: query, type: boolean, description: Starts a watch with an event for each existing object.}
    - {name: timeoutSeconds, in: query, type: integer, description: Ends the request after this long.}
    - {name: watch, in: query, type: boolean, description: Streams changes as events instead of returning a list.}
  write: &write
    - {name: body, in: body, required: true, schema: &kind {$ref: "#/definitions/KIND"}}
    - *dryRun
    - *fieldManager
    - *fieldValidation
  patch: &patch
    - {name: body, in: body, required: true, schema: {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"}}
    - *dryRun
    - *fieldManager
    - *fieldValidation
    - {name: force, in: query, type: boolean, description: Lets server-side apply take fields over from other managers.}
  patchTypes: &patchTypes [application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml]
  responses:
    - &unauthorized {description: Unauthorized}
    - &ok {description: OK, schema: *kind}
    - &created {description: Created, schema: *kind}
    - &okList {description: OK, schema: {$ref: "#/definitions/KINDList"}}
    - &okScale {description: OK, schema: &scale {$ref: "#/definitions/io.k8s.api.autoscaling.v1.Scale"}}
    - &okStatus {description: OK, schema: &status {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.Status"}}

paths:
  /PLURAL:
    parameters: [*pretty]
    get:
      operationId: listGROUPKINDForAllNamespaces
      description: Lists or watches the KIND objects of all namespaces.
      parameters: *list
      responses: {200: *okList, 401: *unauthorized}
  /namespaces/{namespace}/PLURAL:
    parameters: [*namespace, *pretty]
    get:
      operationId: listGROUPNamespacedKIND
      description: Lists or watches KIND objects.
      parameters: *list
      responses: {200: *okList, 401: *unauthorized}
    post:
      operationId: createGROUPNamespacedKIND
      description: Creates one KIND.
      parameters: *write
      responses: {200: *ok, 201: *created, 202: {description: Accepted, schema: *kind}, 401: *unauthorized}
    delete:
      operationId: deleteGROUPCollectionNamespacedKIND
      description: Deletes every KIND that the selectors match.
      parameters: *list
      responses: {200: *okStatus, 401: *unauthorized}
  /namespaces/{namespace}/PLURAL/{name}:
    parameters: [*name, *namespace, *pretty]
    get:
      operationId: readGROUPNamespacedKIND
      description: Reads one KIND.
      parameters: [*resourceVersion]
      responses: {200: *ok, 401: *unauthorized}
    put:
      operationId: replaceGROUPNamespacedKIND
      description: Replaces one KIND as a whole.
      parameters: *write
      responses: {200: *ok, 201: *created, 401: *unauthorized}
    patch:
      operationId: patchGROUPNamespacedKIND
      description: Changes parts of one KIND.
      consumes: *patchTypes
      parameters: *patch
      responses: {200: *ok, 401: *unauthorized}
    delete:
      operationId: deleteGROUPNamespacedKIND
      description: Deletes one KIND.
      parameters:
        - {name: body, in: body, schema: {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"}}
        - *dryRun
        - {name: gracePeriodSeconds, in: query, type: integer, description: How long the object has before it goes.}
        - name: ignoreStoreReadErrorWithClusterBreakingPotential
          in: query
          type: boolean
          description: Removes an object that can no longer be read from storage, skipping finalizers. Unsafe.
        - {name: orphanDependents, in: query, type: boolean, deprecated: true, description: Use `propagationPolicy`.}
        - name: propagationPolicy
          in: query
          type: string
          description: What becomes of the objects that it owns, one of `Orphan`, `Background` and `Foreground`.
      responses: {200: *okStatus, 202: {description: Accepted, schema: *status}, 401: *unauthorized}
  /namespaces/{namespace}/PLURAL/{name}/status:
    parameters: [*name, *namespace, *pretty]
    get:
      operationId: readGROUPNamespacedKINDStatus
      description: Reads one KIND through its status subresource.
      parameters: [*resourceVersion]
      responses: {200: *ok, 401: *unauthorized}
    put:
      operationId: replaceGROUPNamespacedKINDStatus
      description: Replaces the status of one KIND, and ignores any other change.
      parameters: *write
      responses: {200: *ok, 201: *created, 401: *unauthorized}
    patch:
      operationId: patchGROUPNamespacedKINDStatus
      description: Changes parts of the status of one KIND.
      consumes: *patchTypes
      parameters: *patch
      responses: {200: *ok, 401: *unauthorized}
  /namespaces/{namespace}/PLURAL/{name}/scale:
    parameters: [*name, *namespace, *pretty]
    get:
      operationId: readGROUPNamespacedKINDScale
      description: Reads the replica counts of one KIND.
      parameters: [*resourceVersion]
      responses: {200: *okScale, 401: *unauthorized}
    put:
      operationId: replaceGROUPNamespacedKINDScale
      description: Sets the number of replicas of one KIND.
      parameters: [{name: body, in: body, required: true, schema: *scale}, *dryRun, *fieldManager, *fieldValidation]
      responses: {200: *okScale, 201: {description: Created, schema: *scale}, 401: *unauthorized}
    patch:
      operationId: patchGROUPNamespacedKINDScale
      description: Changes the number of replicas of one KIND.
      consumes: *patchTypes
      parameters: *patch
      responses: {200: *okScale, 401: *unauthorized}

definitions:
  KIND:
    properties:
      apiVersion: &apiVersion {type: string, description: The API group and version that this object is written in.}
      kind: &kindField {type: string, description: The kind of this object.}
      metadata: &metadata
        $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
        description: Its name, namespace, labels and the like.
  KINDList:
    type: object
    description: One page of KIND objects.
    required: [items]
    properties:
      apiVersion: *apiVersion
      kind: *kindField
      metadata: &listMetadata
        $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta"
        description: Where this page stands in the whole list.
      items: {type: array, items: *kind, description: The objects.}
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    type: object
    description: The metadata that every stored Kubernetes object has.
    properties:
      name: {type: string, description: Unique among the objects of its kind in its namespace. It cannot be changed.}
      generateName: {type: string, description: "A prefix from which the server makes a name, when `name` is left out."}
      namespace: {type: string, description: The namespace that holds the object. Empty for a cluster-scoped one.}
      labels: {type: object, additionalProperties: {type: string}, description: Keys and values to select objects by.}
      annotations: {type: object, additionalProperties: {type: string}, description: Keys and values for tools to keep notes in.}
      finalizers: {type: array, items: {type: string}, description: The object is not removed until this list is empty.}
      ownerReferences:
        type: array
        items: {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.OwnerReference"}
        description: The objects that own this one. It is collected when all of them are gone.
      uid: {type: string, readOnly: true, description: Tells this object from any earlier one of its name.}
      resourceVersion:
        type: string
        readOnly: true
        description: Changes with every write. Send it back with an update, which then fails if another came first.
      generation: {type: integer, format: int64, readOnly: true, description: Counts the changes to the desired state.}
      creationTimestamp: {type: string, format: date-time, readOnly: true, description: When the object was created.}
      deletionTimestamp: {type: string, format: date-time, readOnly: true, description: Set once deletion has been asked for.}
      deletionGracePeriodSeconds: {type: integer, format: int64, readOnly: true, description: How long it has to shut down.}
      managedFields: {type: array, items: {type: object}, readOnly: true, description: Which manager set which fields.}
  io.k8s.apimachinery.pkg.apis.meta.v1.OwnerReference:
    type: object
    description: Names an object that owns another.
    required: [apiVersion, kind, name, uid]
    properties:
      apiVersion: {type: string, description: The owner's API group and version.}
      kind: {type: string, description: The owner's kind.}
      name: {type: string, description: The owner's name.}
      uid: {type: string, description: The owner's UID.}
      controller: {type: boolean, description: Whether this owner is the one that manages the object.}
      blockOwnerDeletion: {type: boolean, description: Whether a foreground deletion of the owner waits for the object.}
  io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta:
    type: object
    description: The metadata of a list.
    properties:
      continue: {type: string, description: Pass this as `continue` to get the next page. Empty on the last.}
      remainingItemCount: {type: integer, format: int64, description: About how many objects follow this page.}
      resourceVersion: {type: string, description: The point from which to watch for later changes.}
  io.k8s.apimachinery.pkg.apis.meta.v1.Patch:
    type: object
    description: A JSON patch, a JSON merge patch or an apply configuration, as the request's content type says.
  io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions:
    type: object
    description: How to delete an object.
    properties:
      dryRun: {type: array, items: {type: string}, description: With `All` the request is checked and nothing is deleted.}
      gracePeriodSeconds: {type: integer, format: int64, description: How long the object has before it goes.}
      preconditions:
        type: object
        description: Nothing is deleted unless these match.
        properties:
          resourceVersion: {type: string, description: The resource version that the object must have.}
          uid: {type: string, description: The UID that the object must have.}
      propagationPolicy: {type: string, enum: [Orphan, Background, Foreground], description: What becomes of the objects that it owns.}
  io.k8s.apimachinery.pkg.apis.meta.v1.Status:
    type: object
    description: The outcome of a request that returns no object, or that failed.
    properties:
      apiVersion: *apiVersion
      kind: *kindField
      metadata: *listMetadata
      status: {type: string, enum: [Success, Failure], description: Whether the request succeeded.}
      code: {type: integer, format: int32, description: The HTTP status code.}
      reason: {type: string, description: "Why it failed, as a word for programs, such as `NotFound`."}
      message: {type: string, description: "Why it failed, for people."}
      details: {type: object, description: The object concerned and the fields at fault.}
  io.k8s.api.autoscaling.v1.Scale:
    type: object
    description: The replica counts of an object, in the one form that autoscalers understand.
    properties:
      apiVersion: *apiVersion
      kind: *kindField
      metadata: *metadata
      spec:
        type: object
        description: What is wanted.
        properties:
          replicas: {type: integer, format: int32, description: The number of replicas to run.}
      status:
        type: object
        description: What was last seen.
        properties:
          replicas: {type: integer, format: int32, description: The number of replicas that run.}
          selector: {type: string, description: The label selector of those replicas.}
