#include "broker/desktop/desk.h"

#include "broker/desktop/launcher.h"
#include "broker/desktop/programs.h"
#include "broker/desktop/sound.h"
#include "protocol/rpc/server.h"

namespace cere::desktop {
namespace {

/// Asks for a stop when a client goes away, such as a command that was interrupted.
class StopOnLeaving : public QObject {
public:
    explicit StopOnLeaving(const rpc::Peer& peer) {
        connect(&peer, &QObject::destroyed, this, [this] { m_source.request_stop(); });
    }
    std::stop_token token() const { return m_source.get_token(); }

private:
    std::stop_source m_source;
};

Task<Result<void>> openGiven(protocol::OpenParams params) {
    const auto path = resolvePath(params.path.value);
    co_return path ? co_await open(*path) : fail(path.error());
}

Task<Result<protocol::CaptureFile>> capture(Captures* captures, bool edit, const rpc::Peer* peer) {
    const StopOnLeaving stop{*peer};
    const auto path = co_await captures->take(edit, stop.token());
    co_return path ? Result<protocol::CaptureFile>{{.path = *path}} : fail(path.error());
}

Task<Result<protocol::ScriptOutput>> runNamed(Scripts* scripts, protocol::RunScriptParams params,
                                              const rpc::Peer* peer) {
    const StopOnLeaving stop{*peer};
    const auto script = co_await scripts->find(params.name.value, params.project.value_or(QString{}));
    co_return script ? co_await scripts->run(*script, stop.token()) : fail(script.error());
}

} // namespace

Task<Result<void>> launchNamed(protocol::ApplicationRef ref) {
    const auto entry = co_await findApplication(ref.application.value);
    co_return entry ? co_await launch(*entry) : fail(entry.error());
}

Task<Result<void>> pressOnTarget(protocol::MediaParams params) {
    const auto target = co_await targetOf(params);
    co_return target ? co_await press(*target, params.action) : fail(target.error());
}

void serve(rpc::Server& server, Desk& desk) {
    server.add(protocol::listApplications, applications);
    server.add(protocol::launchApplication, launchNamed);
    server.add(protocol::openPath, openGiven);
    server.add(protocol::listWindows, std::bind_front(&Windows::list, &desk.windows));
    server.add(protocol::focusWindow, std::bind_front(&Windows::focus, &desk.windows));
    server.add(protocol::moveWindow, std::bind_front(&Windows::move, &desk.windows));
    server.add(protocol::switchWorkspace, std::bind_front(&Windows::switchTo, &desk.windows));
    server.add(protocol::getVolume, volume);
    server.add(protocol::setVolume, setVolume);
    server.add(protocol::listPlayers, players);
    server.add(protocol::pressMedia, pressOnTarget);
    server.add(protocol::takeCapture, [&](const protocol::CaptureParams& params, rpc::Peer& peer) {
        return capture(&desk.captures, params.edit.value_or(true), &peer);
    });
    server.add(protocol::deleteCapture, Captures::remove);
    server.add(protocol::missingPrograms, missingPrograms);
    server.add(protocol::watchDesk, [&](const protocol::WatchParams& params, rpc::Peer& peer) {
        desk.watch.setWatching(&peer, params.watching);
    });
    server.forward(protocol::deskChanged, &desk.watch, &DeskWatch::changed);

    server.add(protocol::listTimers, [&] { return desk.timers.all(); });
    server.add(protocol::startTimer,
               [&](const protocol::StartTimerParams& params) { return desk.timers.start(params, {}); });
    server.add(protocol::adjustTimer, std::bind_front(&Timers::adjust, &desk.timers));
    server.add(protocol::cancelTimer, std::bind_front(&Timers::cancel, &desk.timers));
    server.forward(protocol::timersChanged, &desk.timers, &Timers::changed);
    server.forward(protocol::timerFinished, &desk.timers, &Timers::finished);
    server.forward(protocol::timerUnannounced, &desk.timers, &Timers::unannounced);

    server.add(protocol::listScripts, std::bind_front(&Scripts::list, &desk.scripts));
    server.add(protocol::saveScript, std::bind_front(&Scripts::save, &desk.scripts));
    server.add(protocol::removeScript, std::bind_front(&Scripts::remove, &desk.scripts));
    server.add(protocol::stopScript, std::bind_front(&Scripts::stop, &desk.scripts));
    server.add(protocol::runScript, [&](const protocol::RunScriptParams& params, rpc::Peer& peer) {
        return runNamed(&desk.scripts, params, &peer);
    });
    server.forward(protocol::scriptsChanged, &desk.scripts, &Scripts::changed);
}

} // namespace cere::desktop
