"""What the tests, the benchmarks and the demo share: private profiles and scripted peers."""
