#include "cli/command.h"
#include "cli/console.h"
#include "protocol/keys.h"
#include "protocol/providers.h"

#include <termios.h>
#include <unistd.h>

namespace cere::cli {
namespace {

constexpr qsizetype keyInputLimit = 8192;

/// Reads a line without showing it. Ctrl-C and its like end the line instead of raising a signal, so the
/// terminal always gets its echo back.
Result<QString> readUnseenLine(const QString& question) {
    termios usual{};
    ::tcgetattr(STDIN_FILENO, &usual);
    auto unseen = usual;
    unseen.c_lflag = (usual.c_lflag & ~tcflag_t{ECHO | ISIG}) | ECHONL | ICANON;
    unseen.c_cc[VEOL] = usual.c_cc[VINTR];
    if (::tcsetattr(STDIN_FILENO, TCSAFLUSH, &unseen) != 0)
        return fail(ErrorCode::Unavailable, u"This terminal cannot hide what is typed. Pipe the key in."_s);
    console::remark(question);
    QByteArray line{keyInputLimit, Qt::Uninitialized};
    line.truncate(std::max(ssize_t{0}, ::read(STDIN_FILENO, line.data(), line.size())));
    ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual); // The rest of a paste must not reach the shell.
    if (!line.endsWith('\n'))
        return fail(ErrorCode::Cancelled, u"No key was saved."_s);
    return QString::fromUtf8(line);
}

Task<Result<protocol::SavedKey>> saveKey(Invocation* invocation) {
    const auto key = ::isatty(STDIN_FILENO) != 0
                         ? readUnseenLine(u"Paste the key and press Enter. It is not shown."_s)
                         : console::readPipedText(keyInputLimit);
    if (!key)
        co_return fail(key.error());
    co_return co_await invocation->call(protocol::setKey, {.provider = invocation->word(1), .key = {*key}});
}

Outcome changeKey(Invocation* invocation) {
    const auto action = invocation->word(0).toLower();
    const bool saving = action == "set"_L1;
    if (invocation->words().size() > 2) {
        co_return fail(ErrorCode::InvalidParams,
                       u"A key is read from standard input, because other programs can see arguments. "
                       "Nothing was saved."_s);
    }
    if (!saving && action != "remove"_L1)
        co_return fail(ErrorCode::InvalidParams,
                       u"Use `cere key set PROVIDER` or `cere key remove PROVIDER`."_s);

    const auto key =
        co_await (saving ? saveKey(invocation)
                         : invocation->call(protocol::removeKey, {.provider = invocation->word(1)}));
    if (!key)
        co_return fail(key.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*key));
        co_return {};
    }
    console::remark((saving ? u"Saved the key for %1."_s : u"Removed the key for %1."_s).arg(key->origin));
    const auto checked = co_await invocation->call(protocol::checkProviders, {.provider = key->provider});
    const auto status = checked ? checked->value(0).status : protocol::ProviderStatus{};
    if (status.key == protocol::KeySource::Environment)
        console::remark(u"In use now: %1."_s.arg(status.account));
    else if (saving && !status.problem.isEmpty())
        console::remark(status.problem);
    co_return {};
}

} // namespace

QList<Command> keyCommands() {
    return {{.name = u"key"_s,
             .arguments = u"set|remove PROVIDER"_s,
             .summary = u"Save an API key from standard input, or remove it."_s,
             .details =
                 u"The providers are openai, anthropic, google, compatible, elevenlabs and ntfy. A key is\n"
                 "sent only to the address that its provider has when it is saved."_s,
             .minWords = 2,
             .maxWords = anyNumber,
             .run = changeKey}};
}

} // namespace cere::cli
