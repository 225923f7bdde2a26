package main

func check(string, []interpreter) error { return nil }
