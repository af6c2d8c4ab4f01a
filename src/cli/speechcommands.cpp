#include "base/paths.h"
#include "base/text.h"
#include "cli/voicewait.h"
#include "protocol/listening.h"

namespace cere::cli {
namespace {

using protocol::Listening;
using protocol::ListenState;

Outcome sayText(Invocation* invocation) {
    const auto typed = invocation->words().join(u' ');
    const auto text =
        invocation->words().isEmpty() ? console::readPipedText(qsizetype{4} * protocol::speechLimit) : typed;
    if (!text)
        co_return fail(text.error());
    if (text::isBlank(*text))
        co_return fail(ErrorCode::InvalidParams,
                       u"There is nothing to say. Give the text as an argument, or pipe it in."_s);
    protocol::SayParams params{.text = {*text}, .plain = invocation->has(u"plain"_s)};
    if (invocation->has(u"output"_s))
        params.output = QDir::current().absoluteFilePath(paths::expandHome(invocation->value(u"output"_s)));
    co_return co_await speakAndWait(invocation, protocol::say, params);
}

Outcome pushToTalk(Invocation* invocation) {
    const auto action = invocation->word(0).toLower();
    if (!QStringList{{}, u"start"_s, u"stop"_s, u"cancel"_s}.contains(action))
        co_return fail(ErrorCode::InvalidParams, u"Use `cere listen`, or add start, stop or cancel."_s);
    VoiceWait wait{invocation};
    const auto subscribed = co_await wait.subscribe();
    auto status = subscribed ? co_await invocation->call(protocol::listenStatus) : fail(subscribed.error());
    if (!status)
        co_return fail(status.error());
    const bool rests = status->state == ListenState::Idle || status->state == ListenState::Review;
    const bool starts = action == "start"_L1 || (action.isEmpty() && rests);
    status = co_await invocation->call(starts                  ? protocol::startListening
                                       : action == "cancel"_L1 ? protocol::dismissListening
                                                               : protocol::finishListening);
    if (!status)
        co_return fail(status.error());

    const auto follow = [&](const Listening& now) {
        *status = now;
        if (now.state != ListenState::Opening && (starts || now.state != ListenState::Transcribing))
            wait.end(now.problem);
    };
    invocation->broker().on(protocol::listeningChanged, &wait, follow);
    follow(*status);
    if (const auto outcome = co_await wait.outcome(); !outcome)
        co_return outcome;
    if (invocation->wantsJson())
        console::printJson(json::write(*status));
    else if (starts)
        console::remark(u"Listening, for at most 60 s. Run `cere listen` again to finish."_s);
    else if (action != "cancel"_L1 && !status->text.isEmpty())
        console::printLine(status->text);
    co_return {};
}

} // namespace

QList<Command> speechCommands() {
    return {{.name = u"say"_s,
             .arguments = u"[TEXT]"_s,
             .summary = u"Speak the text, or what is piped in."_s,
             .details =
                 u"It is read as Markdown, without its code blocks. The command ends when the speech does."_s,
             .options = {{u"output"_s, u"Write a WAV file instead."_s, u"FILE"_s},
                         {u"plain"_s, u"Read all of it, as plain text."_s}},
             .maxWords = anyNumber,
             .run = sayText},
            {.name = u"listen"_s,
             .arguments = u"[start|stop|cancel]"_s,
             .summary = u"Start or finish a push-to-talk recording."_s,
             .details =
                 u"Bind it to a key, or bind start to a key's press and stop to its release. The text is\n"
                 "printed, and waits in Cere's window for you to edit. Nothing is sent."_s,
             .maxWords = 1,
             .run = pushToTalk}};
}

} // namespace cere::cli
