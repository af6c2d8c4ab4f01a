#pragma once

#include "protocol/settings.h"

namespace cere::cli {

/// Takes memory's citations out of a reply as it streams. A terminal cannot take text back, so what may be
/// the start of one is held until that is known.
class CitationFilter {
public:
    CitationFilter() = default;
    /// It hides nothing unless memory is on and its citations are not wanted.
    explicit CitationFilter(const QList<protocol::SettingInfo>& settings);

    /// Gives what can be shown now.
    QString take(const QString& piece);
    /// Gives what was held.
    QString finish();

private:
    QString release(qsizetype length);

    bool m_hides = false;
    QString m_held;
    QChar m_lastShown = u'\n';
};

} // namespace cere::cli
