#include "ui/settings/settingsform.h"

#include "protocol/connectionsettings.h"
#include "protocol/telemetrysettings.h"

namespace cere::ui {

using protocol::SettingInfo;

SettingsForm::SettingsForm(BrokerLink& link, const SettingStore& settings, const ProviderStore& providers)
    : m_link(link),
      m_settings(settings),
      m_providers(providers),
      m_sections({"title", "group", "entries", "showsTelemetry"}, this),
      m_telemetry(link) {
    connect(&settings, &SettingStore::changed, this, &SettingsForm::rebuild);
    connect(&providers, &ProviderStore::changed, this, &SettingsForm::rebuild);
}

void SettingsForm::set(const QString& key, const QVariant& value) {
    m_link.client().call(protocol::setSetting, {.key = key, .value = QJsonValue::fromVariant(value)}, this,
                         [this, key](const Result<SettingInfo>& outcome) {
                             m_errors[key] = outcome ? QString{} : outcome.error().message;
                             rebuild();
                         });
}

QStringList SettingsForm::entriesOf(const QString& key) const {
    const auto setting = std::ranges::find(m_settings.all(), key, &SettingInfo::key);
    return setting == m_settings.all().end() ? QStringList{} : setting->value.toVariant().toStringList();
}

void SettingsForm::addEntry(const QString& key, const QString& entry) {
    set(key, entriesOf(key) << entry);
}

void SettingsForm::removeEntry(const QString& key, const QString& entry) {
    auto entries = entriesOf(key);
    entries.removeAll(entry);
    set(key, entries);
}

void SettingsForm::setCategory(const QString& category) {
    if (std::exchange(m_category, category) == category)
        return;
    m_sections.assign({}); // Two categories may each have a section of one name.
    rebuild();
    emit categoryChanged();
}

void SettingsForm::rebuild() {
    QStringList categories;
    for (const auto& setting : m_settings.all())
        categories.append(setting.category);
    categories.removeDuplicates();
    if (std::exchange(m_categories, categories) != categories)
        emit categoriesChanged();
    if (!categories.contains(m_category))
        setCategory(categories.value(0));

    QList<RowModel::Row> sections;
    QHash<QString, QList<RowModel::Row>> rows;
    for (const auto& setting : m_settings.all()) {
        // Pausing has a button, beside the status.
        if (setting.category != m_category ||
            setting.key == QLatin1StringView{settings::telemetryPaused.spec.key})
            continue;
        auto& model = m_rowsBySection[setting.section];
        if (model == nullptr)
            model = new RowModel{
                {"key", "control", "label", "help", "placeholder", "value", "options", "error"}, this};
        if (!rows.contains(setting.section))
            sections.append({setting.section, setting.key.section(u'.', 0, 0), QVariant::fromValue(model),
                             setting.key == QLatin1StringView{settings::telemetryEnabled.spec.key}});
        rows[setting.section].append(rowOf(setting));
    }
    for (auto section = rows.cbegin(); section != rows.cend(); ++section)
        m_rowsBySection[section.key()]->assign(section.value());
    m_sections.assign(sections);
}

RowModel::Row SettingsForm::rowOf(const SettingInfo& setting) const {
    const auto options = optionsFor(setting);
    return {setting.key,
            options.isEmpty() ? json::nameOf(setting.type) : u"choice"_s,
            setting.label,
            setting.help,
            setting.placeholder,
            setting.value.toVariant().toString(),
            setting.type == protocol::SettingType::List ? setting.value.toVariant() : QVariant{options},
            m_errors.value(setting.key)};
}

QVariantList SettingsForm::optionsFor(const SettingInfo& setting) const {
    QVariantList options;
    if (setting.key == QLatin1StringView{settings::defaultProvider.spec.key}) {
        for (const auto& provider : m_providers.all())
            options.append(pickerOption(provider.id, provider.name));
    } else if (setting.key.endsWith(".model"_L1)) {
        options = m_providers.modelOptions(setting.key.section(u'.', 0, 0)).sliced(1);
    }
    if (!options.isEmpty())
        options.prepend(pickerOption({}, setting.placeholder));
    return options;
}

} // namespace cere::ui
