use crate::Folder;

/// A folder with `take.wav`, and its bytes.
fn recorded(song: &str) -> (Folder, Vec<u8>) {
    let folder = Folder::new();
    folder.run("export -o take.wav --tempo 160", song).prints("");
    let bytes = std::fs::read(folder.path("take.wav")).expect("the take");
    (folder, bytes)
}

fn with_samples(wav: &[u8], change: impl Fn(i16) -> i16) -> Vec<u8> {
    let samples =
        wav[44..].chunks_exact(2).flat_map(|pair| change(i16::from_le_bytes([pair[0], pair[1]])).to_le_bytes());
    wav[..44].iter().copied().chain(samples).collect()
}

#[test]
fn a_take_is_written_down_from_a_file_or_a_pipe() {
    let (folder, wav) = recorded("1 1 2 0 0 0 5,");
    let tab = "1=C    24-hole tremolo in C    ↑ blow  ↓ draw\n5, low\n\n1   1   2\n↑9  ↑9  ↓10\n\n5,\n↑7\n";
    folder.run("listen take.wav", "").prints(tab);
    folder.run("listen", wav).prints(tab);
}

#[test]
fn json_has_a_verdict_for_each_note_of_the_song() {
    let (folder, _) = recorded("1 2 4 5 6 6");
    let take =
        folder.with("song.txt", "1 2 3 5 6 - |").run("listen take.wav --song song.txt --json", "").json().remove(0);
    let verdicts: Vec<_> =
        take["song"].as_array().unwrap().iter().map(|note| note["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["right", "right", "wrong", "right", "right"]);
    assert_eq!(
        (&take["song"][2]["heard"], &take["notes"][2]["midi"], take["extra"].as_array().unwrap().len()),
        (&2.into(), &77.into(), 1)
    );
}

#[test]
fn a_bad_recording_gets_its_cause() {
    let (folder, wav) = recorded("1 2 3 4 5");
    let told = |bytes: &[u8]| {
        std::fs::write(folder.path("bad.wav"), bytes).unwrap();
        let run = folder.run("listen bad.wav", "");
        format!("{} {}", run.code, run.err.lines().next().unwrap_or_default())
    };
    assert_eq!(told(b""), "1 error: the file is empty");
    assert_eq!(told(b"1 2 3 4 5"), "1 error: this is not a sound file of a known kind");
    assert_eq!(told(&wav[..30]), "1 error: the file is cut off before its sound begins");
    assert_eq!(told(&wav[..88_244]), "0 warning: the file is cut off after 1.0 s");
    assert_eq!(told(&with_samples(&wav, |sample| sample / 4000)), "0 warning: the recording is silent");
    assert!(
        told(&with_samples(&wav, |sample| sample.saturating_mul(9))).starts_with("0 warning: the recording is clipped")
    );
    // Format 0x31 is GSM.
    assert!(
        told(&[&wav[..20], &[0x31], &wav[21..]].concat()).starts_with("1 error: the file's codec is not supported")
    );
}
