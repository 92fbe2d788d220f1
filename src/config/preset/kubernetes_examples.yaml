# Values for the examples of Kubernetes' own types. Each is used only where the schema allows it.

types:
  core/Container: &container {name: app, image: nginx:1.27}
  core/PodSpec: {containers: [*container]}
  core/PodTemplateSpec: &template {metadata: {labels: &labels {app: example}}, spec: {containers: [*container]}}
  meta/LabelSelector: &selector {matchLabels: *labels}
  meta/Status: {apiVersion: v1, kind: Status, status: Success}
  core/PersistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  core/SecretKeySelector: {name: example-secret, key: password}
  core/ConfigMapKeySelector: {name: example-config, key: setting}
  core/LocalObjectReference: {name: example}
  core/Quantity: 1Gi

  core/Binding: {metadata: {name: example-pod}, target: {apiVersion: v1, kind: Node, name: node-1}}
  core/ConfigMap: {data: {LOG_LEVEL: info}}
  core/Endpoints: {subsets: [{addresses: [{ip: 192.0.2.10}], ports: [{port: 80}]}]}
  core/Event:
    involvedObject: &pod {apiVersion: v1, kind: Pod, name: example-pod, namespace: default}
    reason: Started
    message: The container has started.
    type: Normal
  core/LimitRange: {spec: {limits: [{type: Container, default: {cpu: 500m, memory: 256Mi}}]}}
  core/Namespace: {spec: null}
  core/Node: {spec: null}
  core/PersistentVolume:
    spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /mnt/data}}
  core/PodTemplate: {template: *template}
  core/ReplicationController: {spec: {replicas: 2, selector: *labels, template: *template}}
  core/ResourceQuota: {spec: {hard: {pods: "10"}}}
  core/Secret: {stringData: {password: change-me}}
  core/Service: {spec: {selector: *labels, ports: [{port: 80, targetPort: 8080}]}}

  apps/ControllerRevision: {revision: 1, data: {spec: {replicas: 2}}}
  apps/DaemonSet: &daemonSet {spec: {selector: *selector, template: *template}}
  apps/Deployment: &replicated {spec: {replicas: 2, selector: *selector, template: *template}}
  apps/ReplicaSet: *replicated
  apps/StatefulSet: {spec: {serviceName: example-service, replicas: 2, selector: *selector, template: *template}}
  extensions/DaemonSet: *daemonSet
  extensions/Deployment: *replicated
  extensions/ReplicaSet: *replicated
  batch/Job: &job
    spec:
      template:
        metadata: null
        spec: {restartPolicy: Never, containers: [{name: task, image: busybox:1.37, command: [echo, hello]}]}
  batch/CronJob: {spec: {schedule: "0 * * * *", jobTemplate: *job}}
  autoscaling/HorizontalPodAutoscaler:
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: example-deployment}, minReplicas: 2, maxReplicas: 5}
  autoscaling/Scale: {spec: {replicas: 3}}
  policy/PodDisruptionBudget: {spec: {minAvailable: 1, selector: *selector}}
  scheduling.k8s.io/PriorityClass: {value: 1000}
  node.k8s.io/RuntimeClass: {handler: runc}

  discovery.k8s.io/EndpointSlice: {addressType: IPv4, endpoints: [{addresses: [192.0.2.10]}], ports: [{port: 80}]}
  networking.k8s.io/Ingress:
    spec:
      rules:
        - host: app.example.com
          http:
            paths:
              - path: /
                pathType: Prefix
                backend: {service: {name: example-service, port: {number: 80}}, serviceName: example-service, servicePort: 80}
  networking.k8s.io/IngressClass: {spec: {controller: example.com/ingress-controller}}
  networking.k8s.io/IPAddress:
    metadata: {name: 192.0.2.10}
    spec: {parentRef: {resource: services, namespace: default, name: example-service}}
  networking.k8s.io/NetworkPolicy:
    spec: {podSelector: *selector, policyTypes: [Ingress], ingress: [{from: [{podSelector: {matchLabels: {app: client}}}]}]}
  networking.k8s.io/ServiceCIDR: {spec: {cidrs: [192.0.2.0/24]}}

  storage.k8s.io/CSIDriver: {metadata: {name: &driver csi.example.com}, spec: {attachRequired: true}}
  storage.k8s.io/CSINode: {metadata: {name: node-1}, spec: {drivers: [{name: *driver, nodeID: node-1}]}}
  storage.k8s.io/CSIStorageCapacity: {storageClassName: standard, capacity: 100Gi}
  storage.k8s.io/StorageClass: {provisioner: *driver}
  storage.k8s.io/VolumeAttachment: {spec: {attacher: *driver, nodeName: node-1, source: {persistentVolumeName: example-volume}}}
  storage.k8s.io/VolumeAttributesClass: {driverName: *driver, parameters: {iops: "3000"}}
  storagemigration.k8s.io/StorageVersionMigration: {spec: {resource: {group: apps, version: v1, resource: deployments}}}

  rbac.authorization.k8s.io/Role: &role {rules: [{apiGroups: [""], resources: [pods], verbs: [get, list]}]}
  rbac.authorization.k8s.io/ClusterRole: *role
  rbac.authorization.k8s.io/RoleBinding:
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: example-role}
    subjects: &subjects [{kind: ServiceAccount, name: default, namespace: default}]
  rbac.authorization.k8s.io/ClusterRoleBinding:
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
    subjects: *subjects
  authentication.k8s.io/SelfSubjectReview: {metadata: null}
  authentication.k8s.io/TokenRequest: {spec: {audiences: [https://example.com/], expirationSeconds: 3600}}
  authentication.k8s.io/TokenReview: {metadata: null, spec: {token: the-token-to-check}}
  authorization.k8s.io/SelfSubjectAccessReview:
    {metadata: null, spec: {resourceAttributes: &attributes {namespace: default, verb: list, resource: pods}}}
  authorization.k8s.io/SelfSubjectRulesReview: {metadata: null, spec: {namespace: default}}
  authorization.k8s.io/SubjectAccessReview: &review {metadata: null, spec: {user: example-user, resourceAttributes: *attributes}}
  authorization.k8s.io/LocalSubjectAccessReview: *review
  # The key behind this request and this certificate was thrown away.
  certificates.k8s.io/CertificateSigningRequest:
    spec:
      signerName: example.com/signer
      usages: [client auth]
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHUk1FVUNBUUF3RWpFUU1BNEdBMVVFQXd3SFpYaGhiWEJzWlRBcU1BVUdBeXRsY0FNaEFLcEZzUmY1UkZPagp4REdIK1g2SXNzOVdOcGQrMGZEbGFUc0JWR2tSZE5wOW9BQXdCUVlESzJWd0EwRUFGTCsxaEtFbDd2QTROemZZClFjOXdGSzhiNUFtbXg0UTlkUnZBb2Y0aGY1bFNWUkZQOUNMekJnNXVIZVJpaTFDNEs3cXJEVW1lNWU1QUdUSzQKWUhZMkNBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  certificates.k8s.io/ClusterTrustBundle:
    spec:
      trustBundle: |
        -----BEGIN CERTIFICATE-----
        MIIBADCBs6ADAgECAhQ0gW8tljNPFSABQ54MAPIaZfu/DzAFBgMrZXAwFTETMBEG
        A1UEAwwKZXhhbXBsZS1jYTAgFw0yNzAxMDIxMzIyMzhaGA8yMTI2MTIwOTEzMjIz
        OFowFTETMBEGA1UEAwwKZXhhbXBsZS1jYTAqMAUGAytlcAMhAKpFsRf5RFOjxDGH
        +X6Iss9WNpd+0fDlaTsBVGkRdNp9oxMwETAPBgNVHRMBAf8EBTADAQH/MAUGAytl
        cANBAPhVRTuxw6FwTHW8HuCyKSKuHaK3IjqxC7sEUaxGS5d/ErI2pDLeLj/y+Vey
        hwR5EOaTB/Cdt02htV281Zi2dAY=
        -----END CERTIFICATE-----
  certificates.k8s.io/PodCertificateRequest:
    spec: {signerName: example.com/signer, podName: example-pod, serviceAccountName: default, nodeName: node-1}
  coordination.k8s.io/Lease: {spec: {holderIdentity: example-holder, leaseDurationSeconds: 15}}
  coordination.k8s.io/LeaseCandidate:
    spec: {leaseName: example-lease, binaryVersion: 1.0.0, emulationVersion: 1.0.0, strategy: OldestEmulationVersion,
      preferredStrategies: [OldestEmulationVersion]}
  events.k8s.io/Event:
    eventTime: "2030-01-15T09:30:00.000000Z"
    regarding: *pod
    action: Start
    reason: Started
    type: Normal
    reportingController: example.com/controller
    reportingInstance: controller-1

  admissionregistration.k8s.io/ValidatingWebhookConfiguration: &webhooks
    webhooks:
      - name: pods.example.com
        rules: &rules [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
        clientConfig: {service: &service {namespace: default, name: example-service}}
        admissionReviewVersions: [v1]
        sideEffects: None
  admissionregistration.k8s.io/MutatingWebhookConfiguration: *webhooks
  admissionregistration.k8s.io/ValidatingAdmissionPolicy:
    spec:
      matchConstraints: {resourceRules: *rules}
      validations: [{expression: has(object.metadata.labels), message: A Pod needs labels.}]
  admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding: {spec: {policyName: example-policy, validationActions: [Deny]}}
  admissionregistration.k8s.io/MutatingAdmissionPolicy:
    spec:
      matchConstraints: {resourceRules: *rules}
      reinvocationPolicy: Never
      mutations:
        - patchType: ApplyConfiguration
          applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"checked": "yes"}}}'}
  admissionregistration.k8s.io/MutatingAdmissionPolicyBinding: {spec: {policyName: example-policy}}
  apiextensions.k8s.io/CustomResourceDefinition:
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          storage: true
          schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}
  apiregistration.k8s.io/APIService:
    metadata: {name: v1.metrics.example.com}
    spec: {group: metrics.example.com, version: v1, groupPriorityMinimum: 1000, versionPriority: 10, service: *service}
  flowcontrol.apiserver.k8s.io/FlowSchema:
    spec:
      priorityLevelConfiguration: {name: workload-low}
      rules:
        - subjects: [{kind: Group, group: {name: example-group}}]
          nonResourceRules: [{verbs: [get], nonResourceURLs: [/healthz]}]
  flowcontrol.apiserver.k8s.io/PriorityLevelConfiguration: {spec: {type: Limited, limited: {limitResponse: {type: Reject}}}}
  internal.apiserver.k8s.io/StorageVersion: {metadata: {name: example.com.widgets}}

  resource.k8s.io/DeviceClass: {spec: {selectors: [{cel: {expression: device.driver == "gpu.example.com"}}]}}
  resource.k8s.io/DeviceTaintRule: {spec: {deviceSelector: {driver: gpu.example.com}, taint: {key: example.com/faulty, effect: NoSchedule}}}
  resource.k8s.io/ResourceClaim: &claim
    spec:
      resourceClassName: gpu.example.com
      devices: {requests: [{name: gpu, deviceClassName: gpu.example.com, exactly: {deviceClassName: gpu.example.com}}]}
  resource.k8s.io/ResourceClaimTemplate: {spec: *claim}
  resource.k8s.io/ResourceSlice:
    spec: {driver: gpu.example.com, nodeName: node-1, pool: {name: node-1, generation: 1, resourceSliceCount: 1}}

kubectl:
  GET log: logs NAME
  POST exec: exec NAME -- date
  POST attach: attach NAME
  POST portforward: port-forward NAME 8080:80
  POST token: create token NAME
  PATCH scale: scale RESOURCE NAME --replicas=3
  PUT approval: certificate approve NAME
