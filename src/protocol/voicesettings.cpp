#include "protocol/voicesettings.h"

#include "base/paths.h"
#include "base/serveraddress.h"
#include "protocol/voice.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cere::settings {
namespace {

Result<QString> oneOfVoiceWords(const QString& typed, const QStringList& words) {
    if (words.contains(typed.toLower()))
        return typed.toLower();
    return fail(ErrorCode::InvalidParams, u"expected one of %1"_s.arg(words.join(", "_L1)));
}

} // namespace

Result<QString> tidySpeechEngine(const QString& typed) {
    static const QRegularExpression separators{uR"([\s_-])"_s};
    const auto word = typed.toLower().remove(separators);
    if (word == "auto"_L1 || word == "automatic"_L1)
        return QString{};
    if (word == "speechdispatcher"_L1)
        return u"speechd"_s;
    if (word == "espeakng"_L1)
        return u"espeak"_s;
    return oneOfVoiceWords(word, json::Codec<protocol::SpeechEngine>::names());
}

Result<QString> tidyVoiceName(const QString& typed) {
    static const QRegularExpression name{uR"(\A\w[\w .,+()'!-]{0,99}\z)"_s,
                                         QRegularExpression::UseUnicodePropertiesOption};
    if (const auto composed = typed.normalized(QString::NormalizationForm_C); name.match(composed).hasMatch())
        return composed;
    return fail(ErrorCode::InvalidParams, u"expected a name of letters, digits, spaces and dashes"_s);
}

Result<QString> tidySpokenProvider(const QString& typed) {
    return typed.toLower();
}

Result<QString> tidyElevenLabsAddress(const QString& typed) {
    // With no scheme, the key must still not travel in the clear.
    auto url = parseServerAddress(typed.contains("://"_L1) ? typed : "https://"_L1 + typed, 443);
    if (!url)
        return fail(url.error());
    if (!url->userInfo().isEmpty())
        return fail(ErrorCode::InvalidParams, u"expected an address with no password; save a key instead"_s);
    static const QRegularExpression version{uR"(/v\d$)"_s};
    url->setPath(url->path().remove(version));
    return url->toString();
}

Result<QString> tidyIndexCheckpoint(const QString& typed) {
    return oneOfVoiceWords(typed, {u"2.5"_s, u"2"_s});
}

Result<QString> tidyIndexLanguage(const QString& typed) {
    return oneOfVoiceWords(typed, {u"en"_s, u"zh"_s, u"ja"_s, u"es"_s, u"ar"_s});
}

Result<QString> tidyTranscriberModel(const QString& typed) {
    const QFileInfo model{paths::expandHome(typed)};
    if (model.isAbsolute() && model.exists())
        return model.absoluteFilePath();
    return fail(ErrorCode::InvalidParams,
                u"expected the whole path of an existing file, not “%1”"_s.arg(typed));
}

Result<QString> tidyTranscriberArguments(const QString& typed) {
    if (typed.contains("{audio}"_L1))
        return typed;
    return fail(ErrorCode::InvalidParams, u"expected {audio} where the recording's path belongs"_s);
}

Result<QString> tidySpokenLanguage(const QString& typed) {
    static const QRegularExpression code{uR"(\A(auto|[a-z]{2,3})([_-]\w+)?\z)"_s};
    if (const auto match = code.match(typed.toLower()); match.hasMatch())
        return match.captured(1);
    return fail(ErrorCode::InvalidParams, u"expected auto, or a language's code such as en"_s);
}

} // namespace cere::settings
