global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: larpledger
    static_configs:
      - targets: ["server1:9100", "server2:9100"] # each server's --metrics-listen
