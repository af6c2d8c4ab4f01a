#include "ui/settings/settingsform.h"

#include "protocol/connectionsettings.h"

namespace cere::ui {

using protocol::SettingInfo;

SettingsForm::SettingsForm(BrokerLink& link, const SettingStore& settings, const ProviderStore& providers)
    : m_link(link),
      m_settings(settings),
      m_providers(providers),
      m_sections({"title", "group", "entries"}, this) {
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

void SettingsForm::rebuild() {
    QList<RowModel::Row> sections;
    QHash<QString, QList<RowModel::Row>> rows;
    for (const auto& setting : m_settings.all()) {
        auto& model = m_rowsBySection[setting.section];
        if (model == nullptr)
            model = new RowModel{
                {"key", "control", "label", "help", "placeholder", "value", "options", "error"}, this};
        if (!rows.contains(setting.section))
            sections.append({setting.section, setting.key.section(u'.', 0, 0), QVariant::fromValue(model)});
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
            options,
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
