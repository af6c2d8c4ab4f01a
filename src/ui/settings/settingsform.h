#pragma once

#include "ui/link/providerstore.h"
#include "ui/link/settingstore.h"
#include "ui/settings/settingscatalog.h"

namespace cere::ui {

/// The Settings page's content, made from the settings' declarations and the features' cards.
class SettingsForm : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::RowModel* categories READ categories CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* sections READ sections CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* matches READ matches CONSTANT)
    Q_PROPERTY(QString category READ category WRITE setCategory NOTIFY categoryChanged)
    Q_PROPERTY(int categoryIndex READ categoryIndex NOTIFY categoryChanged)
    /// The key of the row, or the title of the section, that the page should bring into view and outline.
    Q_PROPERTY(QString target MEMBER m_target NOTIFY targetChanged)
    Q_PROPERTY(QString assistantName MEMBER m_assistantName NOTIFY assistantNameChanged)
public:
    SettingsForm(BrokerLink& link, const SettingStore& settings, const ProviderStore& providers,
                 const Extensions& extensions);

    RowModel* categories() { return &m_categories; }
    /// The category whose sections are shown.
    QString category() const { return m_category; }
    int categoryIndex() const { return m_categories.indexOf(m_category); }
    void setCategory(const QString& category);
    /// Each has its own model of rows, and names the provider that it belongs to, if any.
    RowModel* sections() { return &m_sections; }
    RowModel* matches() { return &m_matches; }
    QList<catalog::Entry> entries() const { return catalog::entries(m_settings.all(), m_extensions); }

    Q_INVOKABLE void search(const QString& query);
    /// Goes to a setting's key, a section's title or a category.
    Q_INVOKABLE void reveal(const QString& place);

    /// Asks the broker to store a value. If it refuses, its reason appears beside the setting.
    Q_INVOKABLE void set(const QString& key, const QVariant& value);
    Q_INVOKABLE void addEntry(const QString& key, const QString& entry);
    Q_INVOKABLE void removeEntry(const QString& key, const QString& entry);

signals:
    void categoryChanged();
    void targetChanged();
    void assistantNameChanged();

private:
    protocol::SettingInfo infoOf(const QString& key) const;
    void rebuild();
    RowModel::Row rowOf(const catalog::Entry& entry) const;
    /// For a setting whose usual values are known.
    QVariantList optionsFor(const protocol::SettingInfo& setting) const;

    BrokerLink& m_link;
    const SettingStore& m_settings;
    const ProviderStore& m_providers;
    const Extensions& m_extensions;
    RowModel m_categories;
    RowModel m_sections;
    RowModel m_matches;
    QString m_category;
    QString m_target;
    QString m_assistantName;
    QHash<QString, RowModel*> m_rowsBySection;
    QHash<QString, QString> m_errors;
};

} // namespace cere::ui
