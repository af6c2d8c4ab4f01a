#pragma once

#include "cli/results.h"

namespace cere::cli {

inline QCommandLineOption yesOption() {
    return {u"yes"_s, u"Go ahead without asking."_s};
}

/// Succeeds with `--yes`, or if a person at the terminal agrees.
inline Result<void> confirmFirst(const Invocation* invocation, const QString& question) {
    if (invocation->has(u"yes"_s))
        return {};
    if (console::isInteractive()) {
        console::discardTypeahead();
        console::prompt(question);
        if (console::readYes())
            return {};
    }
    return fail(ErrorCode::Cancelled, u"Nothing was done. Add --yes to go ahead."_s);
}

/// Shows a preview on standard error, and then asks.
template <class Preview>
Result<void> confirmPreview(const Invocation* invocation, const Result<Preview>& preview,
                            const QString& question) {
    if (!preview)
        return fail(preview.error());
    console::remark(preview->text);
    return confirmFirst(invocation, question);
}

} // namespace cere::cli
