#include "ui/permissions/permissionsmount.h"

#include "protocol/permissionsettings.h"
#include "ui/permissions/permissioncenter.h"
#include "ui/pill/pill.h"

namespace cere::ui {
namespace {

QList<PaletteEntry> permissionEntries(BrokerLink* link, const SettingStore* values,
                                      AuthorityStore* authority) {
    const bool paused = values->get(settings::assistPaused);
    QList<PaletteEntry> entries{
        {.id = u"permissions:pause"_s,
         .title = paused ? PermissionCenter::tr("Resume Cere actions")
                         : PermissionCenter::tr("Pause Cere actions"),
         .subtitle = PermissionCenter::tr("Permissions"),
         .icon = paused ? u"play"_s : u"pause"_s,
         .run = [link, paused] {
             link->client().call(
                 protocol::setSetting,
                 {.key = QLatin1StringView{settings::assistPaused.spec.key}, .value = !paused});
         }}};
    if (!authority->authority().leases.isEmpty()) {
        entries.append({.id = u"permissions:endPower"_s,
                        .title = PermissionCenter::tr("End every power session"),
                        .subtitle = authority->powerSummary(),
                        .icon = u"bolt"_s,
                        .run = [authority] { authority->endAllPower(); }});
    }
    return entries;
}

} // namespace

void mountPermissions(Extensions& extensions, BrokerLink& link, const SettingStore& settings,
                      const ProviderStore& providers, Surfaces& surfaces, const PermissionHooks& hooks) {
    auto* authority = new AuthorityStore{link, &extensions};
    const auto showCenter = [&extensions] { emit extensions.pageRequested(u"permissions"_s); };
    QObject::connect(authority, &AuthorityStore::centerRequested, &extensions, showCenter);

    const PermissionCenter::Sources sources{
        .link = link, .authority = *authority, .settings = settings, .providers = providers};
    const auto makeCenter = [&extensions, sources, hooks](QObject* owner) {
        auto* center = new PermissionCenter{sources, hooks.openConversation(), owner};
        QObject::connect(center, &PermissionCenter::settingsRequested, &extensions,
                         [&extensions] { emit extensions.settingRequested(u"AI assistance"_s); });
        return center;
    };
    extensions.addPage({.id = u"permissions"_s,
                        .title = PermissionCenter::tr("Permissions"),
                        .icon = u"shield"_s,
                        .part = {u"Cere/Permissions/PermissionsPage"_s, makeCenter}});
    extensions.addWindowBar({u"Cere/Permissions/PowerBar"_s, [authority](QObject*) { return authority; }});
    extensions.addPaletteSource(std::bind_front(permissionEntries, &link, &settings, authority));

    const auto onClick = [hooks, showCenter] {
        hooks.showWorkspace();
        showCenter();
    };
    auto* pill = new Pill{surfaces, 0, onClick, authority};
    QObject::connect(authority, &AuthorityStore::changed, pill,
                     [pill, authority] { pill->setText(authority->powerSummary()); });
}

} // namespace cere::ui
