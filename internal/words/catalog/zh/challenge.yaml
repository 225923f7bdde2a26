challenge.unknown: "没有名为 {1:q} 的挑战；现有的挑战是 {2}"
