#pragma once

#include "ui/link/providerstore.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// The Settings page's content, made from the settings' declarations.
class SettingsForm : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::RowModel* sections READ sections CONSTANT)
public:
    SettingsForm(BrokerLink& link, const SettingStore& settings, const ProviderStore& providers);

    /// Each has its own model of settings, and the state of the provider that it belongs to, if any.
    RowModel* sections() { return &m_sections; }

    /// Asks the broker to store a value. If it refuses, its reason appears beside the setting.
    Q_INVOKABLE void set(const QString& key, const QVariant& value);

private:
    void rebuild();
    RowModel::Row rowOf(const protocol::SettingInfo& setting) const;
    /// For a setting whose usual values are known.
    QVariantList optionsFor(const protocol::SettingInfo& setting) const;

    BrokerLink& m_link;
    const SettingStore& m_settings;
    const ProviderStore& m_providers;
    RowModel m_sections;
    QHash<QString, RowModel*> m_rowsBySection;
    QHash<QString, QString> m_errors;
};

} // namespace cere::ui
