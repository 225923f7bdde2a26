import bisect
import statistics

for data in [1, 2, 3, 6], [0.1, 0.2, 0.3, 0.7, 0.2], [5, 1e9 + 0.5, 2]:
    print(statistics.mean(data), statistics.fmean(data), statistics.median(data), statistics.mode(data), statistics.median_low(data))
    print(statistics.variance(data), statistics.stdev(data), statistics.pvariance(data), statistics.pstdev(data))
    print(statistics.quantiles(data), statistics.quantiles(data, n=3, method="inclusive"))
marks = [10, 20, 20, 30]
bisect.insort(marks, 25)
print(marks, bisect.bisect_left(marks, 20), bisect.bisect(marks, 20), bisect.bisect(marks, 2, key=lambda mark: mark // 10))
statistics.mean([])
