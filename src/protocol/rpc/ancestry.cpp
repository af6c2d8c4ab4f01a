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

Caller classify(pid_t pid) {
    if (pid <= 1)
        return Caller::User; // Outside this program's namespace, or at its root: no descendant of an agent.
    static const auto ownAncestors = ancestorsOf(::getpid());
    // An ancestor that ends during the walk cuts it short, so only a walk that repeats is believed.
    constexpr int attempts = 5;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const auto ancestors = ancestorsOf(pid);
        const auto isAgents = [](pid_t ancestor) {
            return !ownAncestors.contains(ancestor) && isKeeper(ancestor);
        };
        if (std::ranges::any_of(ancestors, isAgents))
            return Caller::Agent;
        if (ancestors == ancestorsOf(pid) && (!ancestors.isEmpty() || QFile::exists(u"/proc/%1"_s.arg(pid))))
            return Caller::User;
    }
    return Caller::Agent;
}

} // namespace cere::rpc
