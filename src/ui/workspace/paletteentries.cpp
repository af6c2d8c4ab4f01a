#include "ui/workspace/paletteentries.h"

#include "ui/workspace/viewmodels.h"

namespace cere::ui {
namespace {

QList<PaletteEntry> windowEntries(ViewModels& models) {
    const auto page = [&](const QString& id) { return [&models, id] { models.navigation.setPage(id); }; };
    return {{.id = u"page:new"_s,
             .title = QObject::tr("New conversation"),
             .subtitle = u"Ctrl+N"_s,
             .icon = u"plus"_s,
             .run = [&models] { models.chat.startNew(); }},
            {.id = u"temporary"_s,
             .title = QObject::tr("New temporary conversation"),
             .icon = u"temporary"_s,
             .run =
                 [&models] {
                     models.chat.setup()->setTemporary(true);
                     models.chat.startNew();
                 }},
            {.id = u"page:settings"_s,
             .title = QObject::tr("Settings"),
             .subtitle = u"Ctrl+,"_s,
             .icon = u"settings"_s,
             .run = page(u"settings"_s)},
            {.id = u"newFolder"_s,
             .title = QObject::tr("New folder…"),
             .icon = u"folder"_s,
             .run = [&models] { models.browser.askForFolder(); }},
            {.id = u"archived"_s,
             .title = QObject::tr("Archived conversations"),
             .icon = u"archive"_s,
             .run =
                 [&models] {
                     models.browser.choose(u"archived"_s);
                     models.navigation.setPage(u"conversations"_s);
                 }},
            {.id = u"workspace"_s,
             .title = QObject::tr("Open the workspace"),
             .icon = u"expand"_s,
             .run = [&models] { emit models.navigation.workspaceRequested(); }}};
}

QList<PaletteEntry> conversationEntries(ViewModels& models) {
    const auto id = models.chat.conversationId();
    QList<PaletteEntry> entries;
    if (id.isEmpty())
        return entries;
    const auto add = [&](const QString& key, const QString& title, const QString& icon,
                         std::function<void()> run) {
        entries.append({.id = "this:"_L1 + key,
                        .title = title,
                        .subtitle = QObject::tr("This conversation"),
                        .icon = icon,
                        .run = std::move(run)});
    };
    for (const auto& each : models.conversationActions.entries(id)) {
        const auto entry = each.toMap();
        if (const auto key = entry[u"id"_s].toString(); key != "move"_L1)
            add(key, entry[u"title"_s].toString(), entry[u"icon"_s].toString(),
                [&models, key, id] { models.conversationActions.run(key, id); });
    }
    add(u"branch"_s, QObject::tr("Branch"), u"branch"_s, [&models] { models.messageActions.branch(0); });
    for (const auto& each : models.messageActions.handOffEntries()) {
        const auto provider = each.toMap()[u"id"_s].toString();
        add("handoff:"_L1 + provider, QObject::tr("Hand off to %1").arg(each.toMap()[u"title"_s].toString()),
            u"handoff"_s, [&models, provider] { models.messageActions.handOff(provider); });
    }
    if (models.chat.isBusy())
        add(u"stop"_s, QObject::tr("Stop"), u"stop"_s, [&models] { models.chat.stop(); });
    return entries;
}

QList<PaletteEntry> settingEntries(ViewModels& models) {
    const auto reveal = [&](const QString& place) {
        return [&models, place] { emit models.extensions.settingRequested(place); };
    };
    const auto all = models.form.entries();
    QList<PaletteEntry> entries;
    for (const auto& category : catalog::categories(all)) {
        entries.append({.id = "category:"_L1 + category.name,
                        .title = category.name,
                        .subtitle = QObject::tr("Settings"),
                        .icon = category.icon,
                        .run = reveal(category.name)});
    }
    for (const auto& entry : all) {
        entries.append({.id = "setting:"_L1 + entry.key,
                        .title = entry.label,
                        .subtitle = entry.section,
                        .icon = u"settings"_s,
                        .keywords = entry.category + u' ' + entry.keywords,
                        .run = reveal(entry.key)});
    }
    return entries;
}

} // namespace

void mountPaletteEntries(ViewModels& models) {
    models.extensions.addPaletteSource(
        [&models] { return windowEntries(models) + conversationEntries(models) + settingEntries(models); });
}

} // namespace cere::ui
