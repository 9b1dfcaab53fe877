// The phone's own voice, for a table that has no speaker.

export const canSpeak = "speechSynthesis" in window;

export function speak(text: string): void {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = "en-US";
  // Some voices live on the internet, which a hall may not have.
  const voices = speechSynthesis.getVoices();
  utterance.voice = voices.find((v) => v.localService && v.lang.startsWith("en")) ?? null;
  utterance.rate = 1.1;
  speechSynthesis.speak(utterance);
}

export function hush(): void {
  if (canSpeak) speechSynthesis.cancel();
}
