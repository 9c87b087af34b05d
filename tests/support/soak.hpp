// For tests that repeat something many times, and watch memory meanwhile.
#pragma once

namespace baton::test {

/// `full` under BATON_SOAK=1, which `./run soak` sets.
int repeats(int quick, int full);

/// Runs the current test again in a process whose memory shows only what the test did, and returns
/// true: `if (ran_in_steady_process()) return;`. In that process it returns false.
bool ran_in_steady_process();

/// The host memory that this process holds.
double held_mebibytes();

} // namespace baton::test
