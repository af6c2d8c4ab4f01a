#include "broker/voice/engines/workerengine.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/providers/agents/agentprocess.h"

namespace cere::voice {

Error WorkerEngine::notSetUp() const {
    return {.code = ErrorCode::NotFound,
            .message =
                u"%1 is not set up. Do that in Settings > Voice, or with `cere voice install %2`."_s.arg(
                    m_name, json::nameOf(m_id))};
}

Result<void> WorkerEngine::check() const {
    const auto wanted = m_library.hasRuntime() ? work() : fail(notSetUp());
    return wanted ? Result<void>{} : fail(wanted.error());
}

bool WorkerEngine::needsSetup() const {
    const auto ready = check();
    return !ready && ready.error().code == ErrorCode::NotFound;
}

Result<WorkerEngine::Work> WorkerEngine::start() {
    const auto wanted = work();
    if (!wanted || (m_process && wanted->arguments == m_arguments))
        return wanted;
    unload();
    m_arguments = wanted->arguments;
    const auto script = paths::siblingProgram(u"../share/cere/speech_worker.py"_s);
    Launch launch{.program = m_library.python(),
                  .arguments = QStringList{u"-I"_s, script, json::nameOf(m_id)} + m_arguments,
                  .directory = m_library.runtime()};
    // Speech is offline. By default, ONNX Runtime reports its use to its makers.
    for (const auto& name : {u"ORT_DISABLE_TELEMETRY"_s, u"HF_HUB_OFFLINE"_s, u"HF_HUB_DISABLE_TELEMETRY"_s})
        launch.environment.insert(name, u"1"_s);
    auto process = std::make_unique<AgentProcess>();
    if (const auto started = process->start(launch); !started)
        return fail(started.error());
    m_process = process.release();
    QObject::connect(m_process, &AgentProcess::received, std::bind_front(&WorkerEngine::receive, this));
    QObject::connect(m_process, &AgentProcess::exited, std::bind_front(&WorkerEngine::giveUp, this));
    return wanted;
}

Task<Result<void>> WorkerEngine::speak(Phrase phrase, std::stop_token stop) {
    auto wanted = start();
    if (!wanted)
        co_return fail(wanted.error());
    const auto request = m_request = {.id = m_request.id + 1, .onSound = phrase.onSound};
    wanted->options.insert("id"_L1, request.id);
    wanted->options.insert("text"_L1, phrase.text);
    wanted->options.insert("speed"_L1, phrase.speed);
    m_process->send(wanted->options);

    const auto interrupt = [this, &request] {
        if (m_process)
            m_process->send({});
        request.done.resolveAfter(0ms, {});
    };
    const std::stop_callback onStop{stop, interrupt};
    request.done.resolveAfter(
        m_patience, fail(ErrorCode::Timeout,
                         u"%1 made no sound within %2 s, and was ended."_s.arg(m_name).arg(m_patience / 1s)));
    const auto outcome = co_await request.done;
    if (!outcome && outcome.error().code == ErrorCode::Timeout)
        unload();
    co_return outcome;
}

void WorkerEngine::receive(const QJsonObject& frame) {
    const auto problem = text::elided(frame["error"_L1].toString().simplified(), 400);
    const int rate = frame["rate"_L1].toInt();
    const auto request = m_request;
    if (!frame.contains("id"_L1))
        giveUp("could not load its model: "_L1 + problem);
    else if (frame["id"_L1].toInteger() != request.id || request.done.isResolved())
        return;
    else if (!problem.isEmpty())
        request.done.resolve(fail(ErrorCode::Unavailable, u"%1 failed: %2"_s.arg(m_name, problem)));
    else if (rate > 0)
        request.onSound(
            {.samples = QByteArray::fromBase64(frame["samples"_L1].toString().toLatin1()), .rate = rate});
    else
        request.done.resolve({});
}

void WorkerEngine::giveUp(const QString& why) {
    const auto done = std::exchange(m_request.done, {});
    unload();
    done.resolve(fail(ErrorCode::Unavailable, u"%1 %2"_s.arg(m_name, why)));
}

Task<bool> WorkerEngine::unload() {
    const QScopedPointer<AgentProcess, QScopedPointerDeleteLater> process{std::exchange(m_process, nullptr)};
    if (!process)
        co_return true;
    QObject::disconnect(process.get(), nullptr, nullptr, nullptr);
    m_request.done.resolveAfter(0ms, {});
    co_return co_await process->end();
}

} // namespace cere::voice
