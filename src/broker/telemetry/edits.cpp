#include "broker/telemetry/edits.h"

namespace cere::telemetry {

void Edits::note(Edit edit) {
    if (m_pendingByPath.contains(edit.path)) {
        const auto earlier = m_pendingByPath.take(edit.path);
        edit.created = edit.created || earlier->created;
        m_pending.erase(earlier);
    } else if (m_pendingByPath.size() >= pendingLimit) {
        settleOldest(); // Early rather than never, so that even a checkout leaves the newest five right.
    }
    m_pendingByPath.insert(edit.path, m_pending.insert(m_pending.end(), edit));
}

void Edits::remove(const QByteArray& path) {
    if (m_pendingByPath.contains(path))
        m_pending.erase(m_pendingByPath.take(path));
    for (auto& edits : m_settled)
        edits.removeIf([&](const Edit& edit) { return edit.path == path; });
}

void Edits::clear() {
    m_pending.clear();
    m_pendingByPath.clear();
    m_settled.clear();
}

void Edits::settleOldest() {
    const auto edit = m_pending.front();
    remove(edit.path);
    const auto root = m_rootFor(edit.path);
    if (root.isEmpty())
        return;
    auto& edits = m_settled[root];
    edits.prepend(edit);
    edits.resize(std::min(edits.size(), keptPerRoot));
}

std::optional<Clock::time_point> Edits::advance(Clock::time_point now) {
    while (!m_pending.empty() && m_pending.front().at + quietTime <= now)
        settleOldest();
    auto next = m_pending.empty() ? Clock::time_point::max() : m_pending.front().at + quietTime;
    for (auto& edits : m_settled) {
        edits.removeIf([&](const Edit& edit) { return edit.at + lifetime <= now; });
        if (!edits.isEmpty())
            next = std::min(next, edits.last().at + lifetime);
    }
    return next == Clock::time_point::max() ? std::nullopt : std::optional{next};
}

QList<Edit> Edits::newest(const QByteArray& root) const {
    auto edits = m_settled.value(root);
    edits.removeIf([&](const Edit& edit) { return m_rootFor(edit.path) != root; });
    return edits;
}

} // namespace cere::telemetry
