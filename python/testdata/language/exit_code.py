try:
    raise SystemExit(3)
except Exception:
    print("not an Exception")
finally:
    print("leaving")
