import sys

for interval in 0.001, 1e-5, 2:
    sys.setswitchinterval(interval)
    print(sys.getswitchinterval())
sys.setswitchinterval(0)
