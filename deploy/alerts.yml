# Prometheus alert rules. They expect the nodes to be scraped under the job name `dugout`.
groups:
  - name: dugout
    rules:
      - alert: DugoutNodeDown
        expr: up{job="dugout"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: DugoutDatabaseDown
        expr: dugout_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot write to Postgres, so nobody can play."
      - alert: DugoutRedisDown
        expr: dugout_redis_up == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has lost Redis. Spectators lag by up to a second, and rate limits are not shared."
      - alert: DugoutFaults
        expr: sum(increase(dugout_errors_total{code="INTERNAL"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "Requests are failing. Look in the log for the level ERROR."
      - alert: DugoutSlowTurns
        expr: histogram_quantile(0.99, sum by (le) (rate(dugout_operation_seconds_bucket{field="gameDecide"}[5m]))) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "One turn in a hundred takes over half a second."
      - alert: DugoutPoolFull
        expr: dugout_pool_connections{state="busy"} >= ignoring (state) dugout_pool_size
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has no free connection. Look for slow statements, or raise database_connections."
      - alert: DugoutDeadlinesLate
        expr: max(dugout_deadline_lateness_seconds) > 10
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "A game's clock has run out, and nothing has been done."
      - alert: DugoutQueueLate
        expr: max by (queue) (dugout_queue_lateness_seconds) > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Jobs in {{ $labels.queue }} wait over a minute. Add a worker."
      - alert: DugoutJobsFailed
        expr: max by (queue) (dugout_queue_failed) > 0
        labels: { severity: warning }
        annotations:
          summary: "Jobs in {{ $labels.queue }} have given up. See `dugout jobs failed`."
      # Remove this one if Postgres is backed up by other means.
      - alert: DugoutBackupOld
        expr: time() - max(dugout_last_backup_timestamp_seconds) > 26 * 3600 or (absent(dugout_last_backup_timestamp_seconds) and max(dugout_database_up) == 1)
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "There has been no backup for over a day."
