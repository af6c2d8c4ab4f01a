// cere-ui [--detach]: the pet, the compact panel and the workspace. It draws, and decides nothing.

#include "base/daemon.h"
#include "protocol/rpc/server.h"
#include "ui/agents/mountagents.h"
#include "ui/avatars/avatarchoice.h"
#include "ui/deskpage/deskmount.h"
#include "ui/desktop.h"
#include "ui/permissions/permissionsmount.h"
#include "ui/petmethods.h"
#include "ui/phone/phonesview.h"
#include "ui/traykeeper.h"
#include "ui/voice/voiceview.h"
#include "ui/web/weboptions.h"
#include "ui/workflows/mountworkflows.h"
#include "ui/workspace/controlfinder.h"

#include <QGuiApplication>

namespace cere::ui {
namespace {

/// The choices made for this program must not reach the broker, its agents or a browser.
void restoreQtVariables(const QProcessEnvironment& inherited) {
    for (const char* name : {"QT_QPA_PLATFORM", "QT_XCB_GL_INTEGRATION"}) {
        if (inherited.contains(QLatin1StringView{name}))
            qputenv(name, inherited.value(QLatin1StringView{name}).toLocal8Bit());
        else
            qunsetenv(name);
    }
}

Result<void> runInterface(int& argc, char** argv, Daemon& daemon) {
    const auto inherited = QProcessEnvironment::systemEnvironment();
    const auto surfaces = Surfaces::choose();
    // Nothing here uses OpenGL, and merely asking a driver about it loads that driver.
    qputenv("QT_XCB_GL_INTEGRATION", "none");
    QGuiApplication::setDesktopSettingsAware(false);
    const QGuiApplication application{argc, argv};
    restoreQtVariables(inherited);
    QGuiApplication::setApplicationName(u"cere"_s);
    QGuiApplication::setDesktopFileName(u"cere"_s);
    QGuiApplication::setQuitOnLastWindowClosed(false);

    const auto claimed = rpc::interfaceService.claim();
    if (!claimed)
        return fail(claimed.error());
    if (!*claimed) {
        daemon.reportReady(rpc::interfaceService.logPath());
        return {};
    }

    ViewModels models;
    mountAgents(models.extensions, models.link, models.chat);
    Casting casting{models.settings};
    mountAvatars(models.extensions, models.link, casting);
    QObject::connect(&casting, &Casting::setAside, &models.notice, &TurnNotice::warn);
    mountWeb(models.extensions, models.link, models.settings, models.chat);
    Desktop desktop{*surfaces, models};
    mountVoice(models.extensions, models.link, models.chat, models.settings, models.providers, [&desktop] {
        if (QGuiApplication::focusWindow() == nullptr && !desktop.status().panel)
            std::ignore = desktop.togglePanel();
    });
    const auto openConversation = [&] { return models.chat.conversationId(); };
    mountWorkflows(models.extensions, models.link, models.chat);
    mountPhones(models.extensions, models.link, models.settings);
    mountDesk(models.extensions, models.link, *surfaces, openConversation);
    mountPermissions(models.extensions, models.link, models.settings, models.providers, *surfaces,
                     {.openConversation = openConversation,
                      .showWorkspace = [&] { std::ignore = desktop.showWorkspace({}); }});
    const TrayKeeper tray{desktop, models};
    rpc::Server server;
    server.add(protocol::showPet, std::bind_front(&Desktop::showPet, &desktop));
    server.add(protocol::togglePanel, std::bind_front(&Desktop::togglePanel, &desktop));
    server.add(protocol::showWorkspace, std::bind_front(&Desktop::showWorkspace, &desktop));
    server.add(protocol::interfaceStatus, std::bind_front(&Desktop::status, &desktop));
    server.add(protocol::shownAvatar, std::bind_front(&Casting::shown, &casting));
    server.add(protocol::reloadAvatar, std::bind_front(&Casting::reload, &casting));
    server.add(protocol::listControls, &visibleControls);
    servePet(server, desktop);
    server.add(protocol::quitInterface, std::bind_front(&Desktop::quit, &desktop));
    if (const auto listening = server.listen(rpc::interfaceService.socketPath()); !listening)
        return listening;
    onTerminationSignal(&desktop, [&] { desktop.quit(); });

    daemon.reportReady(rpc::interfaceService.logPath());
    QGuiApplication::exec();
    server.flush();
    return {};
}

} // namespace
} // namespace cere::ui

int main(int argc, char** argv) {
    cere::Daemon daemon{argc, argv};
    const auto outcome = cere::ui::runInterface(argc, argv, daemon);
    return outcome ? 0 : daemon.reportFailure(outcome.error());
}
