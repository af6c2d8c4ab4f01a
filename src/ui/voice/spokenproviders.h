#pragma once

#include "ui/link/providerstore.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// Which providers' replies she reads unasked.
class SpokenProviders : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(QString label READ label CONSTANT)
    Q_PROPERTY(QString help READ help CONSTANT)
public:
    SpokenProviders(BrokerLink& link, const SettingStore& settings, const ProviderStore& providers,
                    QObject* parent);

    RowModel* rows() { return &m_rows; }
    QString label() const;
    QString help() const;

    Q_INVOKABLE void setSpoken(const QString& provider, bool spoken);

private:
    void rebuild();

    BrokerLink& m_link;
    const SettingStore& m_settings;
    const ProviderStore& m_providers;
    RowModel m_rows{{"providerId", "name", "spoken"}, this};
};

} // namespace cere::ui
