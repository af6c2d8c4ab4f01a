#pragma once

#include "ui/link/providerstore.h"
#include "ui/link/settingstore.h"
#include "ui/settings/telemetryview.h"

namespace cere::ui {

/// The Settings page's content, made from the settings' declarations.
class SettingsForm : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::RowModel* sections READ sections CONSTANT)
    Q_PROPERTY(QStringList categories MEMBER m_categories NOTIFY categoriesChanged)
    Q_PROPERTY(QString category READ category WRITE setCategory NOTIFY categoryChanged)
    Q_PROPERTY(cere::ui::TelemetryView* telemetry READ telemetry CONSTANT)
public:
    SettingsForm(BrokerLink& link, const SettingStore& settings, const ProviderStore& providers);

    /// The category whose sections are shown.
    QString category() const { return m_category; }
    void setCategory(const QString& category);
    TelemetryView* telemetry() { return &m_telemetry; }

    /// Each has its own model of settings, and the state of the provider that it belongs to, if any.
    RowModel* sections() { return &m_sections; }

    /// Asks the broker to store a value. If it refuses, its reason appears beside the setting.
    Q_INVOKABLE void set(const QString& key, const QVariant& value);
    Q_INVOKABLE void addEntry(const QString& key, const QString& entry);
    Q_INVOKABLE void removeEntry(const QString& key, const QString& entry);

signals:
    void categoriesChanged();
    void categoryChanged();

private:
    QStringList entriesOf(const QString& key) const;
    void rebuild();
    RowModel::Row rowOf(const protocol::SettingInfo& setting) const;
    /// For a setting whose usual values are known.
    QVariantList optionsFor(const protocol::SettingInfo& setting) const;

    BrokerLink& m_link;
    const SettingStore& m_settings;
    const ProviderStore& m_providers;
    RowModel m_sections;
    TelemetryView m_telemetry;
    QStringList m_categories;
    QString m_category;
    QHash<QString, RowModel*> m_rowsBySection;
    QHash<QString, QString> m_errors;
};

} // namespace cere::ui
