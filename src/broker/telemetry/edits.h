#pragma once

#include "broker/telemetry/observations.h"

#include <QHash>

#include <functional>
#include <list>

namespace cere::telemetry {

/// The five newest edits of each project. A path counts once it has been quiet for half a second.
class Edits {
public:
    static constexpr auto quietTime = 500ms;
    static constexpr qsizetype pendingLimit = 1024;
    static constexpr qsizetype keptPerRoot = 5;

    /// `rootFor` gives the project of a file that still counts, and nothing for any other path.
    explicit Edits(std::function<QByteArray(const QByteArray&)> rootFor) : m_rootFor(std::move(rootFor)) {}

    void note(Edit edit);
    void remove(const QByteArray& path);
    void clear();
    /// Settles and expires what is due, and gives the time when something next is.
    std::optional<Clock::time_point> advance(Clock::time_point now);

    QList<Edit> newest(const QByteArray& root) const;

private:
    void settleOldest();

    std::function<QByteArray(const QByteArray&)> m_rootFor;
    std::list<Edit> m_pending; ///< Oldest first.
    QHash<QByteArray, std::list<Edit>::iterator> m_pendingByPath;
    QHash<QByteArray, QList<Edit>> m_settled;
};

} // namespace cere::telemetry
