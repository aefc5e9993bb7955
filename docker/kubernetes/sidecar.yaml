# robotgate as a sidecar. The Service points at the gate, so every visitor passes it.
#
# Build the image with `docker build -t robotgate .`, push it to your registry and put its name below.
apiVersion: v1
kind: ConfigMap
metadata:
  name: site-robotgate
data:
  # An edit takes effect without a restart.
  robotgate.yaml: |
    origin: http://127.0.0.1:3000
    listen: 0.0.0.0:8080
    # The ingress controller.
    trustProxy: [private]
    # For the probes. The Service does not expose it.
    admin: { listen: 0.0.0.0:9090 }
    # With more than one replica, add store here and ROBOTGATE_SECRET from a Secret.
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: site
spec:
  replicas: 1
  selector:
    matchLabels: { app: site }
  template:
    metadata:
      labels: { app: site }
    spec:
      containers:
        # Put your own application here, listening on 127.0.0.1:3000.
        - name: app
          image: your-application
        - name: robotgate
          image: robotgate
          args: [--config, /etc/robotgate/robotgate.yaml]
          ports:
            - { name: http, containerPort: 8080 }
            - { name: admin, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /healthz, port: admin }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests keep coming for a moment after the pod is told to stop.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: robotgate-config, mountPath: /etc/robotgate, readOnly: true }
            - { name: robotgate-state, mountPath: /var/lib/robotgate }
      volumes:
        - name: robotgate-config
          configMap: { name: site-robotgate }
        - name: robotgate-state
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: site
spec:
  selector: { app: site }
  ports:
    - { name: http, port: 80, targetPort: http }
