#pragma once

#include "protocol/rpc/declarations.h"

/// Push to talk.
namespace cere::protocol {

enum class ListenState {
    Idle,
    Opening, ///< The microphone has not given sound yet.
    Recording,
    Transcribing,
    Review, ///< The text waits for the user. Nothing is sent.
};
BOOST_DESCRIBE_ENUM(ListenState, Idle, Opening, Recording, Transcribing, Review)

struct Listening {
    static constexpr std::chrono::seconds limit = 60s;

    ListenState state = ListenState::Idle;
    qint64 level = 0; ///< From 0 to 100.
    qint64 seconds = 0;
    QString text;
    QString problem; ///< Why the last recording came to nothing.
};
BOOST_DESCRIBE_STRUCT(Listening, (), (state, level, seconds, text, problem))

inline constexpr rpc::Method<rpc::Nothing, Listening> listenStatus{"listen.status",
                                                                   "Says where push to talk stands."};
inline constexpr rpc::Method<rpc::Nothing, Listening> startListening{
    "listen.start", "Silences speech and opens the microphone, for at most 60 s."};
inline constexpr rpc::Method<rpc::Nothing, Listening> finishListening{
    "listen.finish", "Closes the microphone and starts the transcriber."};
inline constexpr rpc::Method<rpc::Nothing, Listening> dismissListening{
    "listen.dismiss", "Discards the recording, or the text under review."};

inline constexpr rpc::Event<Listening> listeningChanged{
    "listen.changed", "Push to talk went on. About ten a second while it records."};

} // namespace cere::protocol
