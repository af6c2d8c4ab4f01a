#include "ui/settings/settingsform.h"

#include "protocol/connectionsettings.h"
#include "protocol/personasettings.h"

namespace cere::ui {

using protocol::SettingInfo;

SettingsForm::SettingsForm(BrokerLink& link, const SettingStore& settings, const ProviderStore& providers,
                           const Extensions& extensions)
    : m_link(link),
      m_settings(settings),
      m_providers(providers),
      m_extensions(extensions),
      m_categories({"name", "heading", "iconName"}, this),
      m_sections({"title", "group", "entries"}, this),
      m_matches({"key", "label", "place"}, this) {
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

SettingInfo SettingsForm::infoOf(const QString& key) const {
    const auto setting = std::ranges::find(m_settings.all(), key, &SettingInfo::key);
    return setting == m_settings.all().end() ? SettingInfo{} : *setting;
}

void SettingsForm::addEntry(const QString& key, const QString& entry) {
    set(key, infoOf(key).value.toVariant().toStringList() << entry);
}

void SettingsForm::removeEntry(const QString& key, const QString& entry) {
    auto entries = infoOf(key).value.toVariant().toStringList();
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

void SettingsForm::search(const QString& query) {
    QList<RowModel::Row> rows;
    for (const auto& entry :
         query.trimmed().isEmpty() ? QList<catalog::Entry>{} : catalog::search(entries(), query))
        rows.append({entry.key, entry.label, u"%1 › %2"_s.arg(entry.category, entry.section)});
    m_matches.assign(rows);
}

void SettingsForm::reveal(const QString& place) {
    const auto all = entries();
    auto found = std::ranges::find_if(all, [&](const catalog::Entry& entry) {
        return entry.key == place || entry.aliases.contains(place);
    });
    m_target = found == all.end() ? QString{} : found->key;
    if (found == all.end())
        found = std::ranges::find(all, place, &catalog::Entry::category);
    if (found == all.end()) {
        found = std::ranges::find(all, place, &catalog::Entry::section);
        m_target = place;
    }
    if (found != all.end())
        setCategory(found->category);
    emit targetChanged();
}

void SettingsForm::rebuild() {
    const auto name = settings::assistantNameFrom(m_settings.get(settings::assistantName));
    if (std::exchange(m_assistantName, name) != name)
        emit assistantNameChanged();

    const auto all = entries();
    QList<RowModel::Row> categories;
    QString group;
    for (const auto& category : catalog::categories(all)) {
        const bool beginsGroup = std::exchange(group, category.group) != category.group;
        categories.append({category.name, beginsGroup ? group : QString{}, category.icon});
    }
    m_categories.assign(categories);
    if (m_category.isEmpty() && !m_settings.all().isEmpty())
        setCategory(categories.first().first().toString());

    QList<RowModel::Row> sections;
    QHash<QString, QList<RowModel::Row>> rows;
    for (const auto& entry : all) {
        if (entry.category != m_category)
            continue;
        auto& model = m_rowsBySection[entry.section];
        if (model == nullptr)
            model = new RowModel{
                {"key", "control", "label", "help", "placeholder", "value", "options", "error", "mount"},
                this};
        if (!rows.contains(entry.section))
            sections.append({entry.section, entry.key.section(u'.', 0, 0), QVariant::fromValue(model)});
        rows[entry.section].append(rowOf(entry));
    }
    for (auto section = rows.cbegin(); section != rows.cend(); ++section)
        m_rowsBySection[section.key()]->assign(section.value());
    m_sections.assign(sections);
}

RowModel::Row SettingsForm::rowOf(const catalog::Entry& entry) const {
    const auto setting = infoOf(entry.key);
    const auto options = optionsFor(setting);
    return {entry.key,
            options.isEmpty() ? json::nameOf(setting.type) : u"choice"_s,
            entry.label,
            setting.help,
            setting.placeholder,
            setting.value.toVariant().toString(),
            setting.type == protocol::SettingType::List ? setting.value.toVariant() : QVariant{options},
            m_errors.value(entry.key),
            QVariant::fromValue(entry.mount)};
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
