#include "ui/voice/spokenproviders.h"

#include "protocol/voicesettings.h"

namespace cere::ui {

SpokenProviders::SpokenProviders(BrokerLink& link, const SettingStore& settings,
                                 const ProviderStore& providers, QObject* parent)
    : QObject(parent), m_link(link), m_settings(settings), m_providers(providers) {
    connect(&settings, &SettingStore::changed, this, &SpokenProviders::rebuild);
    connect(&providers, &ProviderStore::changed, this, &SpokenProviders::rebuild);
    rebuild();
}

QString SpokenProviders::label() const {
    return QString::fromUtf8(settings::voiceProviders.spec.label);
}

QString SpokenProviders::help() const {
    return QString::fromUtf8(settings::voiceProviders.spec.help);
}

void SpokenProviders::setSpoken(const QString& provider, bool spoken) {
    auto chosen = m_settings.get(settings::voiceProviders);
    chosen.removeAll(provider.toLower());
    if (spoken)
        chosen.append(provider);
    m_link.client().call(protocol::setSetting, {.key = QString::fromUtf8(settings::voiceProviders.spec.key),
                                                .value = QJsonArray::fromStringList(chosen)});
}

void SpokenProviders::rebuild() {
    const auto chosen = m_settings.get(settings::voiceProviders);
    QList<RowModel::Row> rows;
    for (const auto& provider : m_providers.all())
        rows.append({provider.id, provider.name, chosen.contains(provider.id, Qt::CaseInsensitive)});
    m_rows.assign(rows);
}

} // namespace cere::ui
