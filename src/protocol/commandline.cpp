#include "protocol/commandline.h"

#include <span>

#include <wordexp.h>

namespace cere {

Result<QStringList> splitCommandLine(const QString& line) {
    wordexp_t expanded{};
    const int problem =
        ::wordexp(line.toUtf8().constData(), &expanded, WRDE_NOCMD); // NOLINT(concurrency-mt-unsafe)
    if (problem == WRDE_SYNTAX)
        return fail(ErrorCode::InvalidParams, u"expected a command line whose quotes are closed"_s);
    if (problem != 0)
        return fail(ErrorCode::InvalidParams,
                    u"expected one program and its arguments, with no pipe, redirection or substitution"_s);
    QStringList words;
    for (const char* word : std::span{expanded.we_wordv, expanded.we_wordc})
        words.append(QString::fromUtf8(word));
    ::wordfree(&expanded);
    return words;
}

} // namespace cere
