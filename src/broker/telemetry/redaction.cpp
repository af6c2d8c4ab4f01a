#include "broker/telemetry/redaction.h"

#include "base/result.h"
#include "base/text.h"

#include <QRegularExpression>

namespace cere::telemetry {
namespace {

/// Each matches the secret alone: `\K` keeps what leads up to it.
QList<QRegularExpression> secretPatterns() {
    // One shell word, whose quotes may have been left open by clipping.
    const auto word = uR"((?:"(?:\\.|[^"\\])*+"?|'[^']*+'?|\\.|[^\s"';&|])++)"_s;
    const auto name =
        uR"((?=[\w.-]{0,64}?(?:secret|token|passw|passphrase|credential|cookie|(?:api|access|private)key|)"
        uR"((?:key|pass|pwd|auth|[_-]pat)(?![a-z])))[\w.-]++)"_s;
    const QStringList patterns{
        uR"(-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*+|^[a-z0-9+/]{64,76}={0,2}$)"_s,
        uR"(\b(?:authorization|cookie)["']?\s*+[:=]\s*+["']?\K[^"'\n]++)"_s,
        uR"(\bbearer\s++\K[\w.~+/=-]{8,})"_s,
        uR"(://\K[^\s/]+(?=@))"_s,
        uR"((?<![\w.-])%1["']?\s*+(?:=|:(?!:))[ \t]*+\K%2)"_s.arg(name, word),
        uR"((?:(?<![\w.-])-|\b(?:set|setenv)\s++(?:-\w++\s++){0,4})%1[ \t]++\K%2)"_s.arg(name, word),
        uR"((?<!\S)(?:-u|--user|--proxy-user)[ =]?\K(?=[^\s:]*+:)%1)"_s.arg(word),
        uR"(\b(?:(?:mysql|mariadb)\w*+[^\n|;]{0,200}?\s(?-i:-p)|(?:sshpass|login)\b[^\n|;]{0,200}?\s-p\s*+)\K%1)"_s
            .arg(word),
        uR"((?-i)(?<![\w-])(?:(?:sk-|[sr]k_live_|[sr]k_test_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_(?!config)|)"
        uR"(pypi-|AIza|ya29\.)[\w-]{8,}|A[KS]IA[A-Z0-9]{16}|eyJ[\w-]++\.[\w-]++\.[\w-]*+))"_s,
    };
    QList<QRegularExpression> compiled;
    for (const auto& pattern : patterns)
        compiled.append(QRegularExpression{pattern, QRegularExpression::CaseInsensitiveOption});
    return compiled;
}

} // namespace

QString redacted(QString text) {
    static const QRegularExpression unseen{
        uR"(\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)?|[ -/]*+[0-~])|(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}])"_s};
    static const auto secrets = secretPatterns();
    text =
        text::wellFormed(text).remove(unseen); // First, or a colour code could split a secret from its name.
    for (const auto& secret : secrets)
        text.replace(secret, u"[redacted]"_s);
    return text;
}

} // namespace cere::telemetry
