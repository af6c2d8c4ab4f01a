#include "ui/workflows/mountworkflows.h"

#include "ui/link/extensions.h"
#include "ui/workflows/maintenanceviews.h"
#include "ui/workflows/plannerviews.h"
#include "ui/workflows/projectviews.h"

namespace cere::ui {
namespace {

/// Made when it is first shown, and kept, so that leaving its page loses no edit and no running job.
template <class View, class... Needs>
View* lasting(Extensions& extensions, Needs&... needs) {
    auto* view = extensions.findChild<View*>();
    return view != nullptr ? view : new View{needs..., &extensions};
}

void mountMaintenance(Extensions& extensions, BrokerLink& link) {
    const auto makeHealth = [&](QObject* owner) {
        auto* view = new HealthView{link, owner};
        QObject::connect(view, &HealthView::settingRequested, &extensions, &Extensions::settingRequested,
                         Qt::QueuedConnection);
        return view;
    };
    const auto makeBackup = [&](QObject*) {
        auto* view = lasting<BackupView>(extensions, link);
        view->listKept();
        return view;
    };
    extensions.addSettingsCard({.category = u"Application"_s,
                                .section = u"Maintenance"_s,
                                .label = QObject::tr("Health and recovery"),
                                .keywords = QObject::tr("doctor problems missing diagnostics"),
                                .part = {u"Cere/Workflows/HealthCard"_s, makeHealth}});
    extensions.addSettingsCard({.category = u"Application"_s,
                                .section = u"Maintenance"_s,
                                .label = QObject::tr("Backup and restore"),
                                .keywords = QObject::tr("kept profiles"),
                                .part = {u"Cere/Workflows/BackupCard"_s, makeBackup}});
}

QList<PaletteEntry> workflowEntries(Extensions& extensions, BrokerLink& link) {
    QList<PaletteEntry> entries;
    const auto addPlace = [&](const QString& page, const QString& id, const QString& title,
                              const QString& icon) {
        entries.append({.id = page + u':' + id,
                        .title = title,
                        .subtitle = page == "tools"_L1 ? QObject::tr("Tools") : QObject::tr("Project"),
                        .icon = icon,
                        .run = [&extensions, page] { emit extensions.pageRequested(page); }});
    };
    addPlace(u"tools"_s, u"calculator"_s, QObject::tr("Calculate or convert units"), u"plus"_s);
    addPlace(u"tools"_s, u"notes"_s, QObject::tr("Notes and tasks"), u"list"_s);
    addPlace(u"tools"_s, u"routines"_s, QObject::tr("Routines"), u"bolt"_s);
    addPlace(u"project"_s, u"capsule"_s, QObject::tr("Project capsule"), u"bookmark"_s);
    addPlace(u"project"_s, u"recipes"_s, QObject::tr("Recipes: review, explain, plan, hand off"), u"spark"_s);
    addPlace(u"project"_s, u"result"_s, QObject::tr("Result and checks"), u"check"_s);
    for (const auto& [id, title] : {std::pair{u"focus"_s, QObject::tr("Focus profile")},
                                    {u"gaming"_s, QObject::tr("Gaming profile")},
                                    {u"presentation"_s, QObject::tr("Presentation profile")},
                                    {u"normal"_s, QObject::tr("Leave the profile")}}) {
        entries.append({.id = "profile:"_L1 + id,
                        .title = title,
                        .subtitle = QObject::tr("Profile"),
                        .icon = u"monitor"_s,
                        .run = [&extensions, &link, profile = id] {
                            lasting<ToolsView>(extensions, link)->enter(profile);
                        }});
    }
    return entries;
}

} // namespace

void mountWorkflows(Extensions& extensions, BrokerLink& link, ChatSession& chat) {
    const auto makeProject = [&](QObject* page) {
        auto* view = lasting<ProjectView>(extensions, link, chat);
        view->followWhile(page);
        QObject::connect(
            view, &ProjectView::chatRequested, page,
            [&extensions] { emit extensions.pageRequested(u"chat"_s); }, Qt::QueuedConnection);
        return view;
    };
    extensions.addPage({.id = u"project"_s,
                        .title = QObject::tr("Project"),
                        .icon = u"folder"_s,
                        .part = {u"Cere/Workflows/ProjectPage"_s, makeProject}});
    extensions.addPage({.id = u"tools"_s,
                        .title = QObject::tr("Tools"),
                        .icon = u"list"_s,
                        .part = {u"Cere/Workflows/ToolsPage"_s,
                                 [&](QObject*) { return lasting<ToolsView>(extensions, link); }}});
    extensions.addPaletteSource([&] { return workflowEntries(extensions, link); });
    mountMaintenance(extensions, link);
}

} // namespace cere::ui
