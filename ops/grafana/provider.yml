apiVersion: 1
providers:
  - {name: larpledger, type: file, options: {path: /etc/grafana/dashboards}}
