// Package recorder records real interpreters.
//
// A small C library, the probe, is preloaded into the program. It writes a
// record of each thing that it sees to a ring in shared memory. A Recorder
// empties the ring, and adds what /proc knows about the same threads. A decoder
// turns both into a trace that is valid even if records were lost.
package recorder
