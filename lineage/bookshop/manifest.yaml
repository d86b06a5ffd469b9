repo: bookshop
last_scan_commit: b00c5a7e
last_scan_date: '2026-03-02'
last_scan_mode: full
