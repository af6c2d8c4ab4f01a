#include "protocol/agentsettings.h"

#include "protocol/commandline.h"

#include <QRegularExpression>

namespace cere::settings {

Result<QString> tidyAcpAgent(const QString& typed) {
    // A name in capitals with nothing around its sign is a variable for the program. After a first
    // word, that and a colon within a word belong to a command, as in "docker run image:tag".
    static const QRegularExpression named{
        uR"(^(?![A-Z_][A-Z\d_]*=\S)(?![\w.]+ [\w .]*(?:\w:\S|\b[A-Z_][A-Z\d_]*=\S)))"
        uR"((\w[\w .]*?|\w[\w.-]*)\s*[=:]\s*(.*)$)"_s,
        QRegularExpression::DotMatchesEverythingOption};
    const auto match = named.match(typed);
    const auto line = match.hasMatch() ? match.captured(2) : typed;
    const auto words = splitCommandLine(line);
    if (!words)
        return fail(words.error());
    const auto program =
        std::ranges::find_if(*words, [](const QString& word) { return !word.contains(u'='); });
    if (program == words->end())
        return fail(ErrorCode::InvalidParams,
                    u"expected a name and a command, such as “gemini = gemini --acp”"_s);

    const auto name = (match.hasMatch() ? match.captured(1) : QFileInfo{*program}.fileName())
                          .simplified()
                          .toLower()
                          .replace(u' ', u'-');
    static const QStringList builtIn =
        u"codex claude claude-code antigravity ollama openai anthropic google compatible agents acp"_s.split(
            u' ');
    if (builtIn.contains(name) || name.size() > 40 || name.contains(u'='))
        return fail(ErrorCode::InvalidParams,
                    u"expected another name than “%1”, as in “mine = …”"_s.arg(name));
    return name + acpNameEnd + line;
}

} // namespace cere::settings
