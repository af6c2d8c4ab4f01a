#include "protocol/rpc/ancestry.h"

#include "base/procfs.h"

#include <QFile>

#include <unistd.h>

namespace cere::rpc {
namespace {

QList<pid_t> ancestorsOf(pid_t pid) {
    QList<pid_t> ancestors;
    while ((pid = parentOf(pid)) > 0)
        ancestors.append(pid);
    return ancestors;
}

bool isKeeper(pid_t pid) {
    // The name has a suffix once the program has been replaced by an update.
    const auto program = QFile::symLinkTarget(u"/proc/%1/exe"_s.arg(pid));
    return program.section(u'/', -1).startsWith("cere-keeper"_L1);
}

} // namespace

Origin classify(pid_t pid) {
    // Outside this program's namespace, or at its root: no descendant of an agent.
    if (pid <= 1)
        return {.caller = Caller::User};
    static const auto ownAncestors = ancestorsOf(::getpid());
    // An ancestor that ends during the walk cuts it short, so only a walk that repeats is believed.
    constexpr int attempts = 5;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const auto ancestors = ancestorsOf(pid);
        const auto isAgents = [](pid_t ancestor) {
            return !ownAncestors.contains(ancestor) && isKeeper(ancestor);
        };
        // The outermost is the one that Cere started.
        if (const auto keeper = std::ranges::find_if(ancestors | std::views::reverse, isAgents);
            keeper != ancestors.rend())
            return {.caller = Caller::Agent, .keeper = *keeper};
        if (ancestors == ancestorsOf(pid) && (!ancestors.isEmpty() || QFile::exists(u"/proc/%1"_s.arg(pid))))
            return {.caller = Caller::User};
    }
    return {.caller = Caller::Agent};
}

} // namespace cere::rpc
