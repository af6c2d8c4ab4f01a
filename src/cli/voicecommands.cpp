#include "base/paths.h"
#include "cli/voicewait.h"
#include "protocol/voicesettings.h"

namespace cere::cli {
namespace {

using protocol::SpeechEngine;

template <class Params>
Outcome tellVoice(Invocation* invocation, rpc::Method<Params> method,
                  std::type_identity_t<Params> params = {}) {
    const auto reply = co_await invocation->call(method, params);
    if (reply && invocation->wantsJson())
        console::printJson(QJsonObject{});
    co_return reply ? Result<void>{} : fail(reply.error());
}

Outcome printVoiceStatus(Invocation* invocation) {
    const auto status = co_await invocation->call(protocol::voiceStatus);
    if (!status)
        co_return fail(status.error());
    const auto orReady = [](const QString& problem) { return problem.isEmpty() ? u"ready"_s : problem; };
    if (invocation->wantsJson()) {
        console::printJson(json::write(*status));
    } else {
        console::printTable({{u"Engine"_s, json::nameOf(status->engine)},
                             {u"Speech"_s, status->playback.busy ? u"speaking"_s : orReady(status->problem)},
                             {u"Push to talk"_s, orReady(status->transcriberProblem)}});
    }
    co_return {};
}

Outcome printVoices(Invocation* invocation, std::optional<SpeechEngine> engine) {
    const auto list = co_await invocation->call(
        protocol::listVoices, {.engine = engine, .downloadable = !invocation->has(u"installed"_s)});
    if (!list)
        co_return fail(list.error());
    QList<QStringList> rows;
    for (const auto& voice : list->voices)
        rows.append({u"voice"_s, voice.id, voice.label});
    for (const auto& model : list->models)
        rows.append({u"model"_s, model.id, model.label + (model.installed ? ""_L1 : ", not installed"_L1)});
    if (invocation->wantsJson())
        console::printJson(json::write(*list));
    else
        console::printTable(rows);
    co_return {};
}

Result<void> askForLicence(const Invocation& invocation) {
    if (invocation.has(u"accept-licence"_s))
        return {};
    if (!console::isInteractive())
        return fail(ErrorCode::Forbidden,
                    u"Nothing was downloaded. To accept the licence, add --accept-licence."_s);
    console::discardTypeahead();
    console::prompt(u"Accept the licence and download?"_s);
    return console::readYes() ? Result<void>{} : fail(ErrorCode::Cancelled, u"Nothing was downloaded."_s);
}

Outcome installVoice(Invocation* invocation, protocol::SetupRef ref) {
    const auto plan = co_await invocation->call(protocol::planVoiceSetup, ref);
    if (!plan)
        co_return fail(plan.error());
    console::remark(u"%1\nDownload: %2."_s.arg(plan->title, plan->size));
    if (!plan->licence.isEmpty())
        console::remark(u"Licence: %1.\n%2"_s.arg(plan->licence, plan->licenceUrl));
    if (const auto accepted = plan->needsAcceptance ? askForLicence(*invocation) : Result<void>{}; !accepted)
        co_return accepted;

    VoiceWait wait{invocation};
    const auto subscribed = co_await wait.subscribe();
    const protocol::InstallParams params{.engine = ref.engine, .name = ref.name, .acceptLicence = true};
    const auto begun =
        subscribed ? co_await invocation->call(protocol::installVoice, params) : fail(subscribed.error());
    if (!begun)
        co_return fail(begun.error());
    QString shown;
    invocation->broker().on(protocol::voiceSetupChanged, &wait, [&](const protocol::SetupProgress& progress) {
        const auto percent =
            progress.total > 0 ? u", %1%"_s.arg(progress.done * 20 / progress.total * 5) : QString{};
        if (!progress.running)
            wait.end(progress.problem);
        else if (const auto line = progress.step + percent; std::exchange(shown, line) != line)
            console::remark(line);
    });
    onTerminationSignal(&wait, [&] { invocation->call(protocol::cancelVoiceSetup); });
    const auto outcome = co_await wait.outcome();
    if (outcome && invocation->wantsJson())
        console::printJson(json::write(*plan));
    else if (outcome)
        console::remark(u"Installed and chosen. Try `cere voice test`."_s);
    co_return outcome;
}

Outcome addOwnVoice(Invocation* invocation, SpeechEngine engine) {
    const auto file = QDir::current().absoluteFilePath(paths::expandHome(invocation->word(2)));
    const auto voice = co_await invocation->call(
        protocol::addVoice, {.engine = engine, .file = file, .name = invocation->word(3)});
    if (!voice)
        co_return fail(voice.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*voice));
    else
        console::remark(u"Added %1, and made it this engine's voice."_s.arg(voice->id));
    co_return {};
}

Outcome refuseVoiceAction(QString message) {
    co_return fail(ErrorCode::InvalidParams, message);
}

Outcome controlVoice(Invocation* invocation) {
    const auto action = invocation->word(0).toLower();
    const auto count = invocation->words().size();
    const auto named = count > 1 ? settings::tidySpeechEngine(invocation->word(1)) : QString{};
    if (!named)
        return refuseVoiceAction(u"The engine: %1."_s.arg(named.error().message));
    const auto engine = json::enumNamed<SpeechEngine>(*named);
    const auto name = count > 2 ? std::optional{invocation->word(2)} : std::nullopt;

    if (action == "status"_L1 && count == 1)
        return printVoiceStatus(invocation);
    if (action == "test"_L1 && count == 1)
        return speakAndWait(invocation, protocol::testVoice);
    if (action == "stop"_L1 && count == 1)
        return tellVoice(invocation, protocol::stopSpeech);
    if (action == "cancel"_L1 && count == 1)
        return tellVoice(invocation, protocol::cancelVoiceSetup);
    if (action == "list"_L1 && count <= 2)
        return printVoices(invocation, engine);
    if (action == "install"_L1 && engine && count <= 3)
        return installVoice(invocation, {.engine = *engine, .name = name});
    if (action == "add"_L1 && engine && name)
        return addOwnVoice(invocation, *engine);
    if (action == "remove"_L1 && engine && count <= 3)
        return tellVoice(invocation, protocol::removeVoice, {.engine = *engine, .name = name});
    return refuseVoiceAction(u"`cere voice --help` shows the actions, and what each takes."_s);
}

} // namespace

QList<Command> voiceCommands() {
    return {{.name = u"voice"_s,
             .arguments = u"ACTION"_s,
             .summary = u"Test, stop or set up her voice."_s,
             .details =
                 u"\n  cere voice status|test|stop"
                 "\n  cere voice list [ENGINE]"
                 "\n  cere voice install piper [VOICE]"
                 "\n  cere voice install indextts [2.5|2]"
                 "\n  cere voice cancel                  End a set-up"
                 "\n  cere voice add piper FILE.onnx [NAME]"
                 "\n  cere voice add indextts RECORDING [NAME]"
                 "\n  cere voice remove ENGINE [NAME]    With no name, all that was downloaded for it"_s,
             .options = {{u"installed"_s, u"List only the voices that are here, and fetch nothing."_s},
                         {u"accept-licence"_s, u"Accept IndexTTS's licence without being asked."_s}},
             .minWords = 1,
             .maxWords = 4,
             .run = controlVoice}};
}

} // namespace cere::cli
