"""Reruns the experiments of the 2014 and 2020 papers, and reports ours beside theirs."""
