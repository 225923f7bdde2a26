challenge.unknown: "没有名为 {1:q} 的挑战；现有的挑战是 {2}"
challenge.broken: 你让程序出错了！
challenge.survived: 程序没有出错。撤销几步，或者重新开始。
challenge.other_failure: 程序确实出错了，但不是题目要求的那种错误。
challenge.other_version: 你已在 Python {1} 上触发了错误。现在请在 {2} 上再做一次。
challenge.other_program: 这个程序已被改动过。只有让原来的程序出错才算过关。
challenge.test_changed: "测试被改动了；请只修改 {1:q} 上面的代码，这一行及其下面的内容要保持原样"
challenge.mended: "修复成功！每一种调度都正常结束，代码也通过了第二个测试。"
challenge.still_raises: "还不行。在 Python {1} 上，它仍可能抛出 {2}"
challenge.never_ends: 还不行。在 Python {1} 上，有一种调度会让它永远无法结束。
challenge.wrong_output: "还不行。在 Python {1} 上，它输出的最后一行可能不是 {2:q}。"
challenge.fails_unseen: "还不行。它通过了这个测试，却失去了原有的功能：第二个测试最后应当输出 {1:q}。"
challenge.unconfirmed: 无法确认。没有发现错误，但在 Python {1} 上没能试完所有调度。试试更简单的改法。
