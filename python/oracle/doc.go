// Package oracle has only tests. They run each program under python/testdata on
// real CPython and in the simulator, and want the same output, tracebacks and
// exit code. To compare any other files:
//
//	go test ./python/oracle -run Programs -files '/some/folder/*.py'
//
// A program must print the same however its threads are scheduled and however
// slow the machine is, so it orders them by locks and events, never by sleeping.
// Each of its timeouts is either sure to expire, or at least a minute long. The
// simulated settings are chosen to expose a program that breaks this rule.
//
// Only a program in a folder named timers may rely on the order of asyncio's
// timers. CPython runs it on a false clock, so it must not use threads.
package oracle
