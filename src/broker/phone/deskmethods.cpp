#include "broker/phone/deskmethods.h"

#include "broker/desktop/desk.h"
#include "broker/desktop/launcher.h"
#include "broker/desktop/sound.h"
#include "broker/phone/session.h"
#include "broker/settings/settings.h"
#include "broker/telemetry/files.h"
#include "broker/telemetry/telemetry.h"
#include "protocol/memorysettings.h"
#include "protocol/phoneapp.h"
#include "protocol/telemetrysettings.h"

namespace cere::phone {
namespace {

using protocol::Whereabouts;

template <class T>
Task<Result<T>> refused(Error error) {
    co_return fail(error);
}

/// Serves a control to phones that hold Desktop control. `handler` gives a `Task<Result<T>>`.
template <class Params, class Reply, class Handler>
void openControl(rpc::Server& server, rpc::Method<Params, Reply> method, Handler handler) {
    const bool acts = method.callers.testFlag(rpc::Caller::SigningPhone);
    open(server, method, [acts, handler](const Access& access, const auto&... params) {
        using Value = std::conditional_t<std::is_same_v<Reply, rpc::Nothing>, void, Reply>;
        const auto allowed = access.checkDesktop(acts);
        return allowed ? handler(params...) : refused<Value>(allowed.error());
    });
}

Task<Result<QList<protocol::Application>>> launchable() {
    auto all = co_await desktop::applications();
    for (auto& each : all)
        each = {.id = each.id, .name = each.name};
    co_return all;
}

Task<Result<protocol::WindowList>> untitledWindows(const desktop::Desk* desk) {
    auto list = co_await desk->windows.list();
    if (list)
        std::ranges::for_each(list->windows, &QString::clear, &protocol::DeskWindow::title);
    co_return list;
}

QList<protocol::Timer> usersOwn(QList<protocol::Timer> timers) {
    timers.removeIf([](const protocol::Timer& each) { return !each.conversation.isEmpty(); });
    return timers;
}

Task<Result<QList<protocol::Timer>>> ownTimers(const desktop::Desk* desk) {
    co_return usersOwn(desk->timers.all());
}

Task<Result<void>> cancelOwnTimer(desktop::Desk* desk, const protocol::TimerRef& ref) {
    const auto timer = desk->timers.find(ref);
    if (!timer || !timer->conversation.isEmpty())
        return refused<void>({.code = ErrorCode::NotFound, .message = u"That timer is gone."_s});
    return desk->timers.cancel(ref);
}

Task<Result<protocol::WorkspaceCard>> workspaceOf(Telemetry* telemetry, const Settings* settings,
                                                  Access access, protocol::ProjectRef ref) {
    using Card = protocol::WorkspaceCard;
    if (const auto allowed = access.check(ref.project.value, protocol::rights::desktop); !allowed)
        co_return fail(allowed.error());
    if (!settings->get(settings::telemetryEnabled) || settings->get(settings::telemetryPaused) ||
        !settings->get(settings::memoryEnabled) || !access.checkDesktop(true))
        co_return Card{.state = Whereabouts::Unavailable};
    const auto folder = (co_await telemetry->latestFolder()).value_or(std::nullopt);
    const auto project = QFile::encodeName(ref.project.value);
    if (!folder || project.isEmpty())
        co_return Card{.state = Whereabouts::Unknown};
    if (!telemetry::isWithin(*folder, project))
        co_return Card{.state = Whereabouts::Elsewhere};
    co_return Card{.state = Whereabouts::Inside,
                   .folder = *folder == project ? u"."_s
                                                : QFile::decodeName(telemetry::relativeTo(project, *folder))};
}

} // namespace

void serveDesk(rpc::Server& server, desktop::Desk* desk, Telemetry* telemetry, const Settings* settings) {
    using desktop::Windows;
    openControl(server, protocol::listApplications, launchable);
    openControl(server, protocol::launchApplication, desktop::launchNamed);
    openControl(server, protocol::listWindows, std::bind_front(untitledWindows, desk));
    openControl(server, protocol::focusWindow, std::bind_front(&Windows::focus, &desk->windows));
    openControl(server, protocol::switchWorkspace, std::bind_front(&Windows::switchTo, &desk->windows));
    openControl(server, protocol::getVolume, desktop::volume);
    openControl(server, protocol::setVolume, desktop::setVolume);
    openControl(server, protocol::listPlayers, desktop::players);
    openControl(server, protocol::pressMedia, desktop::pressOnTarget);
    openControl(server, protocol::listTimers, std::bind_front(ownTimers, desk));
    openControl(server, protocol::startTimer,
                [desk](const protocol::StartTimerParams& params) { return desk->timers.start(params, {}); });
    openControl(server, protocol::cancelTimer, std::bind_front(cancelOwnTimer, desk));
    open(server, protocol::workspaceCard, std::bind_front(workspaceOf, telemetry, settings));
    server.add(protocol::watchDesk, [desk](const protocol::WatchParams& params, rpc::Peer& peer) {
        const auto allowed = static_cast<Session&>(peer).access().checkDesktop(false);
        desk->watch.setWatching(&peer, params.watching && allowed);
        return allowed;
    });

    QObject::connect(&desk->watch, &desktop::DeskWatch::changed, &server,
                     [publish = server.publisher(protocol::deskChanged)](const protocol::DeskChange& change) {
                         publish(change, deskTopic);
                     });
    QObject::connect(&desk->timers, &desktop::Timers::changed, &server,
                     [publish = server.publisher(protocol::timersChanged)](
                         const QList<protocol::Timer>& timers) { publish(usersOwn(timers), deskTopic); });
}

} // namespace cere::phone
