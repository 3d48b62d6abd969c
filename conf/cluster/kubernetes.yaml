# Two nodes behind a Service, with their document root on NFS and their sessions in Redis.
# Change the image and the NFS server, and put an Ingress in front of the Service `phtml`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: phtml
spec:
  replicas: 2
  selector:
    matchLabels: {app: phtml}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: phtml}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause of preStop, and then node.conf's GracefulShutdownTimeout.
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: phtml}
      containers:
        - name: apache
          image: registry.example/phtml:0.1.0
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: PHTML_REDIS, value: "tcp://redis:6379?persistent=1"}
          livenessProbe:
            httpGet: {path: /phtml-health, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /phtml-health/ready, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # The Service takes a moment to stop sending requests. Then the image's STOPSIGNAL stops Apache gracefully.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: root, mountPath: /srv/www}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: root
          persistentVolumeClaim: {claimName: phtml-root}
        - name: scratch
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: phtml
spec:
  selector: {app: phtml}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: phtml
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: phtml}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: phtml-root
spec:
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteMany]
  # An edit shows on the other nodes within `actimeo` seconds, and a new file at once.
  mountOptions: [nfsvers=4.1, hard, actimeo=3, lookupcache=positive]
  nfs: {server: nfs.example, path: /export/www}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: phtml-root
spec:
  storageClassName: ""
  volumeName: phtml-root
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 100Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  serviceName: redis
  selector:
    matchLabels: {app: redis}
  template:
    metadata:
      labels: {app: redis}
    spec:
      containers:
        - name: redis
          image: redis:7
          args: [--appendonly, "yes"]
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            exec: {command: [redis-cli, ping]}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  selector: {app: redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
# This Redis has no password, so only the nodes may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector:
    matchLabels: {app: redis}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: phtml}
