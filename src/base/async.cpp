#include "base/async.h"

namespace cere {

Task<bool> sleepFor(std::chrono::milliseconds delay, std::stop_token stop) {
    const Promise<bool> elapsed;
    elapsed.resolveAfter(delay, true);
    const std::stop_callback onStop{stop, [elapsed] { elapsed.resolveAfter(0ms, false); }};
    co_return co_await elapsed;
}

Task<bool> allSucceed(std::vector<Task<bool>> tasks) {
    bool all = true;
    for (auto& task : tasks)
        all = co_await task && all;
    co_return all;
}

} // namespace cere
