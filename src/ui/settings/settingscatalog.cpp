#include "ui/settings/settingscatalog.h"

#include "ui/link/matching.h"

namespace cere::ui::catalog {

QList<Entry> entries(const QList<protocol::SettingInfo>& settings, const Extensions& extensions) {
    QList<Entry> all;
    for (const auto& setting : settings) {
        all.append({.key = setting.key,
                    .category = setting.category,
                    .section = setting.section,
                    .label = setting.label,
                    .keywords = setting.key + u' ' + setting.help});
    }
    for (const auto& [card, mount] : extensions.settingsCards()) {
        Entry entry{.key = "card:"_L1 + card.label,
                    .category = card.category,
                    .section = card.section,
                    .label = card.label,
                    .keywords = card.keywords,
                    .aliases = card.replaces,
                    .mount = mount};
        const auto isNeighbour = [&](const Entry& other) {
            return other.category == entry.category && other.section == entry.section;
        };
        const auto neighbour = std::ranges::find_if(all, isNeighbour);
        const auto first = neighbour == all.end() ? 0 : neighbour - all.begin();
        for (const auto& other : std::as_const(all)) {
            if (entry.aliases.contains(other.key))
                entry.keywords += u' ' + other.label + u' ' + other.key;
        }
        all.insert(card.leading ? first : all.size(), entry);
        all.removeIf([&](const Entry& other) { return entry.aliases.contains(other.key); });
    }
    return all;
}

QList<Category> categories(const QList<Entry>& entries) {
    const auto herself = QObject::tr("Cere herself");
    const auto assistant = QObject::tr("Assistant");
    const auto system = QObject::tr("System");
    QList<Category> all{
        {u"Companion"_s, herself, u"person"_s},       {u"Personality"_s, herself, u"chat"_s},
        {u"Voice"_s, herself, u"speaker"_s},          {u"Motion & expressions"_s, herself, u"spark"_s},
        {u"Connections"_s, assistant, u"plug"_s},     {u"Knowledge"_s, assistant, u"layers"_s},
        {u"AI assistance"_s, assistant, u"shield"_s}, {u"Saved scripts"_s, assistant, u"terminal"_s},
        {u"Cere Mobile"_s, system, u"phone"_s},       {u"Workspace telemetry"_s, system, u"activity"_s},
        {u"Application"_s, system, u"settings"_s}};
    for (const auto& entry : entries) {
        if (std::ranges::find(all, entry.category, &Category::name) == all.end())
            all.append({entry.category, system, u"settings"_s});
    }
    all.removeIf([&](const Category& category) {
        return std::ranges::find(entries, category.name, &Entry::category) == entries.end();
    });
    return all;
}

QList<Entry> search(const QList<Entry>& entries, const QString& query) {
    return bestMatches(entries, [&](const Entry& entry) {
        return matchScore(query, entry.label, entry.section + u' ' + entry.category + u' ' + entry.keywords);
    });
}

} // namespace cere::ui::catalog
