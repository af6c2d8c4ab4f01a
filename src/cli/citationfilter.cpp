#include "cli/citationfilter.h"

#include "protocol/citations.h"
#include "protocol/memorysettings.h"

#include <QRegularExpression>

namespace cere::cli {

CitationFilter::CitationFilter(const QList<protocol::SettingInfo>& settings) {
    const auto isOn = [&](const settings::Setting<bool>& setting) {
        const auto found =
            std::ranges::find(settings, QString::fromLatin1(setting.spec.key), &protocol::SettingInfo::key);
        return found != settings.end() && found->value.toBool();
    };
    m_hides = isOn(settings::memoryEnabled) && !isOn(settings::memoryShowsCitations);
}

QString CitationFilter::take(const QString& piece) {
    if (!m_hides)
        return piece;
    static const QRegularExpression undecided{uR"( ?(?:\[[a-z]{0,8}|\[evidence:[\w ,;:-]{0,1000})?\z)"_s,
                                              QRegularExpression::CaseInsensitiveOption};
    m_held += piece;
    return release(undecided.match(m_held).capturedStart());
}

QString CitationFilter::finish() {
    const auto rest = release(m_held.size());
    m_lastShown = u'\n';
    return rest;
}

QString CitationFilter::release(qsizetype length) {
    // The space before a citation goes with it only if a word came before that.
    const QChar lead = m_lastShown.isSpace() ? u'\n' : u'.';
    const auto shown = citations::hidden(lead + m_held.first(length)).sliced(1);
    m_held.remove(0, length);
    m_lastShown = shown.isEmpty() ? m_lastShown : shown.back();
    return shown;
}

} // namespace cere::cli
